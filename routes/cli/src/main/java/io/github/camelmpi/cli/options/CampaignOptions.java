package io.github.camelmpi.cli.options;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.world.TaskSpec;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Whether {@code map} keeps its results, and when it gives up. */
public final class CampaignOptions {
    @Option(
            names = "--out",
            paramLabel = "DIR",
            description =
                    "Keeps the results, the programs' output and a report there. The same folder runs only what is unfinished.")
    private @Nullable Path out;

    @Option(names = "--retry-failed", description = "With --out: also runs what failed before.")
    private boolean retryFailed;

    @Option(
            names = "--max-failures",
            paramLabel = "N",
            description = "Stops once N runs have failed. Default: no limit.")
    private @Nullable Integer maxFailures;

    public Optional<Path> out() {
        return Optional.ofNullable(out);
    }

    public boolean retriesFailed() {
        return retryFailed;
    }

    /** Checks the options, and applies those that concern the task. */
    public TaskSpec applyTo(TaskSpec task) {
        if (retryFailed && out == null) {
            throw new InvalidInputException("--retry-failed needs --out, whose journal has the earlier failures");
        }
        if (maxFailures != null && maxFailures < 1) {
            throw new InvalidInputException("--max-failures is " + maxFailures + ", expected 1 or more");
        }
        return maxFailures == null ? task : task.withMaxFailures(maxFailures);
    }
}
