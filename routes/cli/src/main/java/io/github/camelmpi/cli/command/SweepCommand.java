package io.github.camelmpi.cli.command;

import io.github.camelmpi.cli.options.CommonOptions;
import io.github.camelmpi.cli.options.ProgramOptions;
import io.github.camelmpi.cli.options.ResourceOptions;
import io.github.camelmpi.cli.options.Settings;
import io.github.camelmpi.cli.options.UserClasspath;
import io.github.camelmpi.cli.runner.RouteRunner;
import io.github.camelmpi.cli.terminal.ExitStatus;
import io.github.camelmpi.cli.terminal.SweepDisplay;
import io.github.camelmpi.cli.terminal.Terminal;
import io.github.camelmpi.sweep.MpiSweepEndpoint;
import io.github.camelmpi.sweep.MpiSweepEndpointConfigurer;
import io.github.camelmpi.sweep.SweepOptions;
import io.github.camelmpi.sweep.SweepResult;
import io.github.camelmpi.sweep.config.SweepConfiguration;
import io.github.camelmpi.sweep.report.ReportFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.camel.util.StringHelper;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs a sweep over a program, and prints its best trial. */
@Command(
        name = "sweep",
        description = "Searches for the parameters that minimise a program's result.",
        customSynopsis = "camel-mpi sweep CONFIG --out DIR [OPTIONS] -- PROGRAM ARG...")
public final class SweepCommand implements Callable<Integer> {

    /** In the help, the overrides go between this class's options, and all before the mixins', whose order is -1. */
    private static final int FIRST = -4;

    @Parameters(paramLabel = "CONFIG", description = "The search space, in YAML or JSON. Options override it.")
    private Path config = Path.of("");

    @Option(
            names = "--out",
            required = true,
            order = FIRST,
            paramLabel = "DIR",
            description = "Where the results go. The same folder resumes the sweep.")
    private Path out = Path.of("");

    @Option(
            names = "--ranks-per-trial",
            order = FIRST + 2,
            paramLabel = "K",
            description =
                    "Starts K separate copies of the program for each trial; the first gives the result. For an MPI program, see --mpi-ranks.")
    private int ranksPerTrial = 1;

    @Option(
            names = "--report-regex",
            order = FIRST + 2,
            paramLabel = "REGEX",
            description = "Finds a trial's learning curve in its output, by the groups (?<step>...) and (?<loss>...).")
    private @Nullable String reportRegex;

    @Option(
            names = "--classpath",
            order = FIRST + 2,
            paramLabel = "JARS",
            description = "Jars and folders, separated by colons, that hold a solver or pruner of your own.")
    private @Nullable String classpath;

    @Mixin
    private final ProgramOptions program = new ProgramOptions();

    @Mixin
    private final ResourceOptions resources = new ResourceOptions();

    @Mixin
    private final CommonOptions common = new CommonOptions();

    private final MpiSweepEndpointConfigurer configurer = new MpiSweepEndpointConfigurer();

    /** The flags that override CONFIG, by the endpoint's option that gives each its name and type and takes its value. */
    private final Map<String, OptionSpec> overrides = new LinkedHashMap<>();

    @Spec
    void addOverrides(CommandSpec command) {
        override(
                "solver", "S", "auto, grid, random, quasirandom, tpe, pso, cmaes or gp. Default: CONFIG's, else auto.");
        override(
                "trials",
                "N",
                "How many trials in all. A larger number extends a finished sweep. Default: a whole grid;"
                        + " else CONFIG's max_iterations; else 100, or no limit with a budget.");
        override("seed", "N", "The solver's seed. Default: CONFIG's, else that of the run it resumes, else a new one.");
        override("maximize", "", "Looks for the highest result instead of the lowest.");
        override("timeBudget", "TIME", "Starts no trial after this long; running ones may finish.");
        override("targetLoss", "X", "Stops as soon as a result is at least this good.");
        override("pruner", "P", "Stops poor trials early: auto, asha or median. Default: CONFIG's, else none.");
        override("maxSteps", "N", "The step at which trials end.");
        override(
                "gracePeriod",
                "N",
                "Prunes no trial that has done fewer steps. Default: a twentieth of --max-steps, or 1.");
        override("stepBudget", "N", "Starts no trial once all trials together have done N steps.");
        override("confirm", "N", "Runs each leader N times more with a fresh {seed}, and picks the best by the mean.");
        override("retryFailed", "", "Also runs the trials that failed before.");
        override("startFrom", "DIR", "Lets the solver learn from another sweep's trials.");
        overrides.values().forEach(command::addOption);
    }

    private void override(String option, String label, String help) {
        OptionSpec.Builder flag = OptionSpec.builder("--" + StringHelper.camelCaseToDash(option))
                .type(configurer.getOptionType(option, false))
                .order(FIRST + 1)
                .paramLabel(label)
                .description(help);
        overrides.put(option, flag.build());
    }

    @Override
    public Integer call() throws Exception {
        // The first trial launches the ranks, so a refused folder or a finished sweep starts none.
        Settings settings = common.settings().launchOnFirstUse();
        program.addTo(settings);
        if (reportRegex != null) {
            settings.world().setReportRegex(reportRegex);
        }
        resources.addTo(settings.world(), ranksPerTrial);
        if (classpath != null) {
            UserClasspath.add(classpath, settings.world());
        }
        SweepConfiguration configuration = SweepConfiguration.read(config);
        return RouteRunner.run(settings, runner -> {
            MpiSweepEndpoint endpoint =
                    runner.context().getEndpoint("mpi-sweep:" + ProgramOptions.TASK, MpiSweepEndpoint.class);
            configure(endpoint);
            SweepResult result = runner.request(configuration, route -> route.to(endpoint))
                    .getMessage()
                    .getMandatoryBody(SweepResult.class);
            Terminal.endProgress();
            Terminal.notice(result.ending().description() + "; see " + out.resolve(ReportFiles.REPORT));
            System.out.print(Files.readString(out.resolve(ReportFiles.BEST)));
            return ExitStatus.DONE;
        });
    }

    private void configure(MpiSweepEndpoint endpoint) {
        SweepOptions options = endpoint.getOptions();
        options.setOut(out.toString());
        overrides.forEach((option, flag) -> {
            if (flag.getValue() != null) {
                configurer.configure(endpoint.getCamelContext(), endpoint, option, flag.getValue(), false);
            }
        });
        options.setRanksPerTask(ranksPerTrial);
        resources.applyTo(options);
        options.setTimeout(program.timeout().orElse(null));
        options.setTimeRequest(program.timeRequest().orElse(null));
        options.setFailureRetries(program.failureRetries());
        options.setListener(new SweepDisplay());
    }
}
