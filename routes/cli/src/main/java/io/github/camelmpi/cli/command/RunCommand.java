package io.github.camelmpi.cli.command;

import static io.github.camelmpi.cli.terminal.ExportDisplay.count;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.cli.input.RouteFiles;
import io.github.camelmpi.cli.options.CommonOptions;
import io.github.camelmpi.cli.options.Settings;
import io.github.camelmpi.cli.options.UserClasspath;
import io.github.camelmpi.cli.runner.RunOncePolicy;
import io.github.camelmpi.cli.runner.WorldRunner;
import io.github.camelmpi.cli.terminal.ErrorMessages;
import io.github.camelmpi.cli.terminal.ExitStatus;
import io.github.camelmpi.cli.terminal.SignalHandler;
import io.github.camelmpi.cli.terminal.Terminal;
import io.github.camelmpi.component.MpiComponent;
import io.github.camelmpi.pipeline.Pipelines;
import io.github.camelmpi.world.LauncherKind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.apache.camel.CamelContext;
import org.apache.camel.main.BaseMainSupport;
import org.apache.camel.main.MainListenerSupport;
import org.apache.camel.main.SimpleMainShutdownStrategy;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs YAML routes under Camel Main, so that they can use every {@code camel.*} property. */
@Command(
        name = "run",
        description = "Runs YAML routes until stopped.",
        footer = "%n-p and --config also take any camel.* property, and values for the routes' {{placeholders}}.")
public final class RunCommand implements Callable<Integer> {

    /** Seconds that exchanges get to finish after a signal. */
    private static final int SHUTDOWN_TIMEOUT = 2;

    @Parameters(arity = "1..*", paramLabel = "ROUTES", description = "YAML files, or folders of them.")
    private List<Path> paths = new ArrayList<>();

    @Option(
            names = "--classpath",
            paramLabel = "JARS",
            description = "Jars and folders for the host and the ranks, separated by colons; DIR/* is DIR's jars.")
    private @Nullable String classpath;

    @Option(names = "--once", description = "Exits when the first run of each route has finished.")
    private boolean once;

    @Mixin
    private final CommonOptions common = new CommonOptions();

    @Override
    public Integer call() throws Exception {
        Settings settings = common.settings();
        RouteFiles files = RouteFiles.read(paths);
        if (classpath != null) {
            UserClasspath.add(classpath, settings.world());
        }
        files.declareTaskRoutes(settings.world());
        if (!files.mention("mpi") || settings.world().getLauncher() == LauncherKind.SBATCH) {
            settings.launchOnFirstUse();
        }
        Properties properties = properties(settings, files);
        // A task route takes its placeholders from the task properties.
        properties.stringPropertyNames().stream()
                .filter(key -> !key.startsWith("camel."))
                .forEach(key -> settings.world().getTaskProperties().putIfAbsent(key, properties.getProperty(key)));
        return WorldRunner.with(settings, world -> run(settings.component(world), properties, files));
    }

    private int run(MpiComponent component, Properties properties, RouteFiles files) throws Exception {
        RunOncePolicy runOnce = new RunOncePolicy();
        var main = new org.apache.camel.main.Main();
        // The default one has a shutdown hook even when that is disabled, and the hook can deadlock with a stop.
        main.setShutdownStrategy(new SimpleMainShutdownStrategy());
        main.configure()
                .withRoutesCollectorEnabled(false)
                .withShutdownTimeout(SHUTDOWN_TIMEOUT)
                .withShutdownSuppressLoggingOnTimeout(true);
        main.configure().addRoutesBuilder(new Pipelines());
        main.setOverrideProperties(properties);
        main.bind("mpi", component);
        main.addMainListener(new MainListenerSupport() {
            @Override
            public void afterConfigure(BaseMainSupport configured) {
                if (once) {
                    configured.getCamelContext().addRoutePolicyFactory((context, id, route) -> runOnce);
                }
                files.loadInto(configured.getCamelContext());
            }
        });
        try {
            start(main);
            CamelContext context = main.getCamelContext();
            if (once) {
                return runOnce.await(context);
            }
            Terminal.notice("running " + count(context.getRoutesSize(), "route") + "; stop with Ctrl-C");
            new CountDownLatch(1).await();
            return ExitStatus.WORK_FAILED;
        } finally {
            Thread.interrupted();
            CamelContext context = main.getCamelContext();
            // A timeout of the user's own stays.
            if (context != null && context.getShutdownStrategy().getTimeout() == SHUTDOWN_TIMEOUT) {
                SignalHandler.shortenShutdownUnderMpirun(context);
            }
            main.stop();
        }
    }

    /** Camel refuses to start when a route or a property is wrong; our own errors say for themselves what they are. */
    private static void start(BaseMainSupport main) {
        try {
            main.start();
        } catch (RuntimeException e) {
            throw ErrorMessages.mpiCause(e).orElseGet(() -> new InvalidInputException(ErrorMessages.describe(e), e));
        }
    }

    private static Properties properties(Settings settings, RouteFiles files) {
        Properties properties = new Properties();
        settings.others().forEach((key, value) -> {
            if (Settings.isComponentOption(key)) {
                properties.put(Settings.PREFIX + Settings.withoutPrefix(key), value);
                return;
            }
            if (key.startsWith(Settings.PREFIX)) {
                throw Settings.unknownOption(key);
            }
            boolean used = key.startsWith("camel.")
                    || files.mention(key)
                    || settings.others().values().stream().anyMatch(other -> other.contains(key));
            if (!used) {
                Terminal.notice("no route mentions \"" + key + "\", and "
                        + Settings.unknownOption(key).getMessage());
            }
            properties.put(key, value);
        });
        return properties;
    }
}
