package io.github.camelmpi.cli.command;
import io.github.camelmpi.cli.terminal.ExitStatus;
import io.github.camelmpi.cli.terminal.SweepDisplay;
import io.github.camelmpi.cli.options.CommonOptions;
import io.github.camelmpi.cli.options.UserClasspath;
import io.github.camelmpi.cli.runner.RouteRunner;
import io.github.camelmpi.cli.options.ProgramOptions;
import io.github.camelmpi.cli.terminal.ErrorMessages;
import io.github.camelmpi.cli.terminal.Terminal;
import io.github.camelmpi.cli.options.Settings;

import io.github.camelmpi.sweep.MpiSweepEndpoint;
import io.github.camelmpi.sweep.SweepOptions;
import io.github.camelmpi.sweep.SweepResult;
import io.github.camelmpi.sweep.config.SweepConfiguration;
import io.github.camelmpi.sweep.report.ReportFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs a sweep over a program, and prints its best trial. */
@Command(
        name = "sweep",
        description = "Searches for the parameters that minimise a program's result.",
        customSynopsis = "camel-mpi sweep CONFIG --out DIR [OPTIONS] -- PROGRAM ARG...")
public final class SweepCommand implements Callable<Integer> {

    @Parameters(paramLabel = "CONFIG", description = "The search space, in YAML or JSON. Options override it.")
    private Path config = Path.of("");

    @Option(
            names = "--out",
            required = true,
            order = 1,
            paramLabel = "DIR",
            description = "Where the results go. The same folder resumes the sweep.")
    private Path out = Path.of("");

    @Option(
            names = "--solver",
            order = 2,
            paramLabel = "S",
            description = "auto, grid, random, quasirandom, tpe, pso, cmaes or gp. Default: CONFIG's, else auto.")
    private @Nullable String solver;

    @Option(
            names = "--trials",
            order = 3,
            paramLabel = "N",
            description = "How many trials in all. A larger number extends a finished sweep. Default: a whole grid;"
                    + " else CONFIG's max_iterations; else 100, or no limit with a time budget.")
    private @Nullable Integer trials;

    @Option(
            names = "--seed",
            order = 4,
            paramLabel = "N",
            description = "The solver's seed. Default: CONFIG's, else that of the run it resumes, else a new one.")
    private @Nullable Long seed;

    @Option(names = "--maximize", order = 5, description = "Looks for the highest result instead of the lowest.")
    private @Nullable Boolean maximize;

    @Option(
            names = "--time-budget",
            order = 6,
            paramLabel = "TIME",
            description = "Starts no trial after this long; running ones may finish.")
    private @Nullable Duration timeBudget;

    @Option(
            names = "--target-loss",
            order = 7,
            paramLabel = "X",
            description = "Stops as soon as a result is at least this good.")
    private @Nullable Double targetLoss;

    @Option(
            names = "--ranks-per-trial",
            order = 8,
            paramLabel = "K",
            description = "Starts the program on K ranks for each trial; the first gives the result. Default: 1.")
    private int ranksPerTrial = 1;

    @Option(
            names = "--classpath",
            order = 9,
            paramLabel = "JARS",
            description = "Jars and folders, separated by colons, that hold a solver of your own.")
    private @Nullable String classpath;

    @Mixin
    private final ProgramOptions program = new ProgramOptions();

    @Mixin
    private final CommonOptions common = new CommonOptions();

    @Override
    public Integer call() throws Exception {
        // The first trial launches the ranks, so a refused folder or a finished sweep starts none.
        Settings settings = common.settings().launchOnFirstUse();
        program.addTo(settings);
        if (classpath != null) {
            UserClasspath.add(classpath, settings.world());
        }
        SweepConfiguration configuration = SweepConfiguration.read(config);
        return RouteRunner.run(settings, runner -> {
            MpiSweepEndpoint endpoint =
                    runner.context().getEndpoint("mpi-sweep:" + ProgramOptions.TASK, MpiSweepEndpoint.class);
            configure(endpoint.getOptions());
            SweepResult result = runner.request(configuration, route -> route.to(endpoint))
                    .getMessage()
                    .getMandatoryBody(SweepResult.class);
            Terminal.endProgress();
            Terminal.notice(result.ending().description() + "; see " + out.resolve(ReportFiles.REPORT));
            System.out.print(Files.readString(out.resolve(ReportFiles.BEST)));
            return ExitStatus.DONE;
        });
    }

    private void configure(SweepOptions options) {
        options.setOut(out.toString());
        options.setSolver(solver);
        options.setTrials(trials);
        options.setSeed(seed);
        options.setMaximize(maximize);
        options.setTimeBudget(timeBudget);
        options.setTargetLoss(targetLoss);
        options.setRanksPerTask(ranksPerTrial);
        options.setTimeout(program.timeout().orElse(null));
        options.setFailureRetries(program.failureRetries());
        options.setListener(new SweepDisplay());
    }
}
