package io.github.camelmpi.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.camelmpi.cli.terminal.ExitStatus;
import io.github.camelmpi.cli.terminal.StatusText;
import io.github.camelmpi.cli.terminal.Terminal;
import io.github.camelmpi.pipeline.status.RunsStatus;
import io.github.camelmpi.support.ControlCharacters;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Shows how the work in a folder stands. It starts no rank. */
@Command(
        name = "status",
        description = "Shows how a campaign, a sweep or a pipeline's runs stand, live or ended.",
        sortOptions = false)
public final class StatusCommand implements Callable<Integer> {
    private static final Duration PAUSE = Duration.ofSeconds(2);
    private static final String CLEAR_SCREEN = "\033[H\033[2J";

    @Parameters(paramLabel = "DIR", description = "The --out of map or sweep, a pipeline's folder of runs, or one run.")
    private Path folder = Path.of("");

    @Option(names = "--watch", description = "Shows it again every 2 s, until the work has ended.")
    private boolean watch;

    @Option(names = "--json", description = "Prints it as one line of JSON.")
    private boolean json;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    @Override
    public Integer call() throws IOException, InterruptedException {
        OutputStream out = Terminal.results();
        while (true) {
            JsonNode status = RunsStatus.read(folder);
            String text = json
                    ? status.toString()
                    : ControlCharacters.escape(String.join("\n", StatusText.of(folder, status)));
            boolean redraws = watch && !json && Terminal.showsResults();
            try {
                out.write(((redraws ? CLEAR_SCREEN : "") + text + (watch && !json ? "\n\n" : "\n"))
                        .getBytes(StandardCharsets.UTF_8));
            } catch (IOException e) {
                return Terminal.statusAfter(e);
            }
            if (!watch || !status.path("live").asBoolean()) {
                return ExitStatus.DONE;
            }
            Thread.sleep(PAUSE.toMillis());
        }
    }
}
