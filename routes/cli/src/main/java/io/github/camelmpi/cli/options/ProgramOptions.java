package io.github.camelmpi.cli.options;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.cli.terminal.Terminal;
import io.github.camelmpi.support.program.CommandLines;
import io.github.camelmpi.world.WorldConfiguration;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The options of a command that ends in {@code -- PROGRAM ARG...}. */
@Command(
        footer = {
            "",
            "PROGRAM gets its input as JSON on standard input, and {name} in an ARG becomes that field of it.",
            "Its result is the JSON in the file $CAMEL_MPI_RESULT if it writes one, else the last match of",
            "--result-regex, else the last line that it prints."
        })
public final class ProgramOptions {

    /** The name of the task that runs the program. */
    public static final String TASK = "program";

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            description = "Kills a run that takes longer, such as 30s or 20m. Default: no limit.")
    private @Nullable Duration timeout;

    @Option(
            names = "--time-request",
            paramLabel = "TIME",
            description = "How long a run needs. Under sbatch it starts only in a job that has that much left.")
    private @Nullable Duration timeRequest;

    @Option(
            names = "--retries",
            paramLabel = "N",
            description =
                    "How many more tries a run gets after it fails, times out or kills its rank. Default: 0, but 2 after it kills its rank.")
    private @Nullable Integer retries;

    @Option(
            names = "--persistent",
            description = "Starts the program once per rank; it answers each line of JSON with one line of JSON.")
    private boolean persistent;

    @Option(
            names = "--answer-pipe",
            description = "As --persistent, but answers go to the pipe $CAMEL_MPI_RESULT, so it may print anything.")
    private boolean answerPipe;

    @Option(
            names = "--result-regex",
            paramLabel = "REGEX",
            description = "Takes the result from the last match in the output: its first group, or all of it.")
    private @Nullable String resultRegex;

    @Option(
            names = "--keep-launcher-environment",
            description = "Lets the program see the MPI launcher's variables and Slurm's per-task ones.")
    private boolean keepLauncherEnvironment;

    private List<String> words = List.of();

    public void setWords(List<String> words) {
        this.words = words;
    }

    public List<String> words() {
        return words;
    }

    public boolean isPersistent() {
        return persistent || answerPipe;
    }

    public Optional<Duration> timeout() {
        return Optional.ofNullable(timeout);
    }

    public Optional<Duration> timeRequest() {
        return Optional.ofNullable(timeRequest);
    }

    /** More tries after the program has failed or timed out: an endpoint's {@code failureRetries}. */
    public int failureRetries() {
        return retries == null ? 0 : retries;
    }

    /** Checks the options, and declares the program as the task {@link #TASK}. */
    public void addTo(Settings settings) {
        check();
        WorldConfiguration world = settings.world();
        if (ranksFindWhatTheHostFinds(world)) {
            CommandLines.findProgram(words.get(0), Path.of("").toAbsolutePath());
        }
        if (world.usesRemoteFiles()) {
            noteUnstagedFiles(Objects.requireNonNullElse(world.getStage(), ""));
        }

        world.getPrograms().put(TASK, CommandLines.quote(words));
        // These ranks only start programs, which need the cores more than a thorough compiler does.
        // Their garbage is small and short-lived, and a larger young generation would only be more pages to touch.
        settings.addRankJvmDefaults("-XX:TieredStopAtLevel=1", "-XX:C1MaxInlineLevel=1", "-XX:NewSize=6m");
        if (isPersistent()) {
            world.setPersistentPrograms(TASK);
        }
        if (answerPipe) {
            world.setAnswerPipe(true);
        }
        if (resultRegex != null) {
            world.setResultRegex(resultRegex);
        }
        if (keepLauncherEnvironment) {
            world.setKeepLauncherEnvironment(true);
        }
        if (retries != null) {
            world.setRetries(retries);
        }
    }

    private static boolean ranksFindWhatTheHostFinds(WorldConfiguration world) {
        return !world.launchesIndirectly()
                && world.getHosts() == null
                && world.getHostFile() == null
                && System.getenv("SLURM_JOB_ID") == null
                && !world.getEnvironment().containsKey("PATH");
    }

    private void noteUnstagedFiles(String stage) {
        List<Path> staged = Stream.of(stage.split(","))
                .filter(name -> !name.isBlank())
                .map(name -> Path.of(name.strip()).toAbsolutePath().normalize())
                .toList();
        for (String word : words) {
            File file = new File(word);
            if (!file.isAbsolute()
                    && file.isFile()
                    && staged.stream().noneMatch(file.toPath().toAbsolutePath().normalize()::startsWith)) {
                Terminal.notice(word
                        + " is taken from the cluster's remoteDirectory; to send the one that is here, add -p stage="
                        + word);
            }
        }
    }

    private void check() {
        if (words.isEmpty() || words.get(0).isEmpty()) {
            throw new InvalidInputException("no program given; end the command with -- PROGRAM ARG...");
        }
        if (timeout != null && timeout.isZero()) {
            throw new InvalidInputException("--timeout is 0; leave it out for no limit");
        }
        if (timeRequest != null && timeRequest.isZero()) {
            throw new InvalidInputException("--time-request is 0; leave it out");
        }
        if (retries != null && retries < 0) {
            throw new InvalidInputException("--retries is " + retries + ", expected 0 or more");
        }
        if (resultRegex != null) {
            if (isPersistent()) {
                throw new InvalidInputException(
                        "--result-regex contradicts " + (persistent ? "--persistent" : "--answer-pipe")
                                + ", whose program answers with a line of JSON");
            }
            try {
                Pattern.compile(resultRegex);
            } catch (PatternSyntaxException e) {
                throw new InvalidInputException("--result-regex " + resultRegex + ": " + e.getDescription(), e);
            }
        }
    }
}
