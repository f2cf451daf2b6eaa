package io.github.camelmpi.cli.command;

import static java.util.Objects.requireNonNull;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.campaign.CampaignLogs;
import io.github.camelmpi.cli.terminal.ExitStatus;
import io.github.camelmpi.cli.terminal.Terminal;
import io.github.camelmpi.journal.Journal;
import io.github.camelmpi.journal.JournalLines;
import io.github.camelmpi.journal.OutputLog;
import io.github.camelmpi.sweep.trial.Trial;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints what a program printed for one task of a campaign, or one trial of a sweep. */
@Command(
        name = "log",
        description = "Prints what the program printed for one input of a campaign, or one trial of a sweep.",
        sortOptions = false)
public final class LogCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "DIR", description = "The --out of map or sweep.")
    private Path folder = Path.of("");

    @Parameters(index = "1", paramLabel = "INDEX", description = "The input's index, or the trial's number.")
    private int index;

    @Option(names = "--stdout", description = "Prints only its standard output.")
    private boolean stdout;

    @Option(names = "--stderr", description = "Prints only its standard error.")
    private boolean stderr;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    private final OutputStream out = Terminal.results();
    private int attempt = 1;

    @Override
    public Integer call() throws IOException {
        Path journal = folder.resolve(Journal.FILE);
        if (!Files.isRegularFile(journal)) {
            throw new InvalidInputException(folder + " holds no campaign or sweep");
        }
        try {
            if (!(isCampaign(journal) ? CampaignLogs.read(folder, index, this::print) : printTrial())) {
                Terminal.notice("no output is kept for " + index + ": it printed nothing, or has not started");
            }
            return ExitStatus.DONE;
        } catch (UncheckedIOException e) {
            return Terminal.statusAfter(requireNonNull(e.getCause()));
        }
    }

    private static boolean isCampaign(Path journal) throws IOException {
        try (JournalLines lines = new JournalLines(journal)) {
            return new String(lines.at(0), StandardCharsets.UTF_8).startsWith("{\"entry\":\"campaign\"");
        }
    }

    private boolean printTrial() throws IOException {
        boolean found = false;
        for (int stream : List.of(OutputLog.STDOUT, OutputLog.STDERR)) {
            Path file = folder.resolve(Trial.directory(index))
                    .resolve(stream == OutputLog.STDOUT ? "stdout.log" : "stderr.log");
            if (Files.exists(file)) {
                found = true;
                try (InputStream in = Files.newInputStream(file)) {
                    for (byte[] bytes = in.readNBytes(1 << 16); bytes.length > 0; bytes = in.readNBytes(1 << 16)) {
                        print(1, stream, bytes);
                    }
                }
            }
        }
        return found;
    }

    private void print(int ofAttempt, int stream, byte[] bytes) {
        if (ofAttempt != attempt) {
            attempt = ofAttempt;
            Terminal.notice("attempt " + attempt + ":");
        }
        try {
            if (stdout == stderr || stdout == (stream == OutputLog.STDOUT)) {
                out.write(bytes);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
