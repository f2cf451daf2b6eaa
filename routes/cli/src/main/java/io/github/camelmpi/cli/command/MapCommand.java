package io.github.camelmpi.cli.command;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.TaskFailedException;
import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.cli.input.JsonLines;
import io.github.camelmpi.cli.input.TextFile;
import io.github.camelmpi.cli.options.CommonOptions;
import io.github.camelmpi.cli.options.ProgramOptions;
import io.github.camelmpi.cli.options.Settings;
import io.github.camelmpi.cli.runner.RouteRunner;
import io.github.camelmpi.cli.terminal.ErrorMessages;
import io.github.camelmpi.cli.terminal.ExitStatus;
import io.github.camelmpi.cli.terminal.SignalHandler;
import io.github.camelmpi.cli.terminal.Terminal;
import io.github.camelmpi.support.ControlCharacters;
import io.github.camelmpi.world.Outcome;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Iterator;
import java.util.Locale;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs a program once per line of JSON, and prints the outcomes in input order as they come. */
@Command(
        name = "map",
        description = "Runs a program once for each line of JSON, and prints one line for each.",
        customSynopsis = "camel-mpi map [--input FILE] [OPTIONS] -- PROGRAM ARG...")
public final class MapCommand implements Callable<Integer> {

    private static final Duration QUIET_START = Duration.ofSeconds(2);

    @Option(names = "--input", paramLabel = "FILE", description = "The lines of JSON. Default: standard input.")
    private @Nullable Path input;

    @Mixin
    private final ProgramOptions program = new ProgramOptions();

    @Mixin
    private final CommonOptions common = new CommonOptions();

    /** Where an input came from. */
    private record Origin(long line, @Nullable String problem) {}

    private final Queue<Origin> origins = new ConcurrentLinkedQueue<>();
    private long done;
    private long failed;

    @Override
    public Integer call() throws Exception {
        Settings settings = common.settings();
        program.addTo(settings, 1);
        // As text, numbers of any size and precision reach the program, and come back, unchanged.
        settings.world().useJsonTextForPrograms();
        Path file = input == null || input.toString().equals("-") ? null : input;
        // The stream is left open: closing it would wait for a read that may never return.
        InputStream in = file == null ? standardInput() : TextFile.open(file);
        JsonLines lines = new JsonLines(file == null ? "standard input" : file.toString(), in, JsonLines.MAX_LENGTH);
        String scatter = "mpi:scatter:" + ProgramOptions.TASK + "?stream=INPUT&failFast=false&failureRetries="
                + program.failureRetries()
                + program.timeout().map(time -> "&timeout=" + time.toMillis()).orElse("")
                + program.timeRequest()
                        .map(time -> "&timeRequest=" + time.toMillis())
                        .orElse("");
        return RouteRunner.run(settings, runner -> {
            Object outcomes =
                    runner.request(lines.stream().map(this::noteOrigin).iterator(), scatter, Object.class);
            return print((Iterator<?>) outcomes, Terminal.results());
        });
    }

    private static InputStream standardInput() throws IOException {
        if (TextFile.isClosedStandardInput(Path.of("/proc/self/fd/0"))) {
            throw new InvalidInputException("standard input is closed; pipe the lines of JSON in, or use --input FILE");
        }
        return System.in;
    }

    private byte[] noteOrigin(JsonLines.Line line) {
        origins.add(new Origin(line.number(), line.problem()));
        return line.json();
    }

    private int print(Iterator<?> outcomes, OutputStream out) {
        long start = System.nanoTime();
        while (outcomes.hasNext() && !SignalHandler.received()) {
            String line = describe((Outcome) outcomes.next(), origins.remove());
            try {
                out.write(line.getBytes(StandardCharsets.UTF_8));
            } catch (IOException e) {
                if (Terminal.isClosedPipe(e)) {
                    return ExitStatus.CLOSED_PIPE;
                }
                throw new MpiException("cannot write to standard output: " + e.getMessage(), e);
            }
            long nanos = System.nanoTime() - start;
            if (nanos > QUIET_START.toNanos()) {
                Terminal.progress(
                        String.format(Locale.ROOT, "%,d done, %,d failed, %,.1f/s", done, failed, done * 1e9 / nanos));
            }
        }
        Terminal.endProgress();
        if (failed > 0) {
            Terminal.notice(failed + " of " + done + " inputs failed");
        }
        return failed > 0 ? ExitStatus.WORK_FAILED : ExitStatus.DONE;
    }

    private String describe(Outcome outcome, Origin origin) {
        done++;
        String start = "{\"index\":" + outcome.index();
        if (!(outcome instanceof Outcome.Failure failure)) {
            return start + ",\"result\":" + outcome.get() + "}\n";
        }
        if (failure.error() instanceof WorldUnavailableException) {
            // No fault of this input, and every later one would fail in the same way.
            throw failure.error();
        }
        failed++;
        StringBuilder line = new StringBuilder(start + ",\"error\":\"");
        JsonStringEncoder.getInstance().quoteAsString(ControlCharacters.escape(explain(failure.error(), origin)), line);
        return line.append("\"}\n").toString();
    }

    private static String explain(MpiException error, Origin origin) {
        if (origin.problem() != null) {
            return "line " + origin.line() + ": " + origin.problem();
        }
        if (error instanceof TaskFailedException task && task.remote().invalidInput()) {
            return "line " + origin.line() + ": " + task.remote().message();
        }
        return ErrorMessages.describe(error);
    }
}
