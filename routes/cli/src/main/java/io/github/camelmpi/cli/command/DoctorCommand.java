package io.github.camelmpi.cli.command;

import static io.github.camelmpi.cli.terminal.ExportDisplay.count;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.cli.options.CommonOptions;
import io.github.camelmpi.cli.options.Settings;
import io.github.camelmpi.cli.runner.RouteRunner;
import io.github.camelmpi.cli.terminal.ErrorMessages;
import io.github.camelmpi.cli.terminal.ExitStatus;
import io.github.camelmpi.cli.terminal.SignalHandler;
import io.github.camelmpi.cli.terminal.Terminal;
import io.github.camelmpi.support.program.CommandLines;
import io.github.camelmpi.world.Installation;
import io.github.camelmpi.world.LauncherKind;
import io.github.camelmpi.world.RemoteFiles;
import io.github.camelmpi.world.WorldConfiguration;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Checks each part that camel-mpi needs by using it, and says how to mend what fails. */
@Command(name = "doctor", description = "Checks Java, MPI, the bindings and HDF5 with a real launch.")
public final class DoctorCommand implements Callable<Integer> {

    private static final String LAUNCH_ADVICE = "If `mpirun -n 2 hostname` fails too, mend MPI first."
            + " Otherwise --verbose shows the launch command and what the ranks said.";
    private static final String LOGIN_ADVICE =
            "The command in the option ssh must reach the login node without a password.";
    private static final String CLUSTER_ADVICE =
            "A job needs Java and MPI; load them with -p 'prologue=module load ...'.";
    private static final String PROGRAM_ADVICE =
            "Programs need /bin/sh, the working directory and a writable temporary folder on every machine.";
    private static final String HDF5_ADVICE =
            "Every rank must be able to write to the working directory. A jhdf5 must be on every machine; with -p jhdf5=none, none is needed.";

    @Option(names = "--setup", description = "First builds a missing mpi.jar into the user's cache.")
    private boolean setup;

    @Mixin
    private final CommonOptions common = new CommonOptions();

    private int failures;

    @Override
    public Integer call() throws Exception {
        Settings settings = common.settings();
        Installation installation = new Installation(settings.world());
        LauncherKind launcher = settings.world().getLauncher();
        RankChecks.declare(settings.world());
        if (settings.world().launchesIndirectly()) {
            if (setup && !settings.world().usesRemoteFiles()) {
                check("Set-up", "", () -> provideBindings(installation));
            }
            return RouteRunner.run(settings.launchOnFirstUse(), runner -> checkCluster(runner, settings.world()));
        }
        if (setup) {
            check("Set-up", "", () -> provideBindings(installation));
        }
        if (launcher == LauncherKind.ATTACHED) {
            // Every process of the job gets here, and only the one that runs the routes may report.
            return RouteRunner.run(
                    settings,
                    runner -> checkInstallation(installation, launcher) ? checkRanks(runner, installation) : end());
        }
        return checkInstallation(installation, launcher)
                ? RouteRunner.run(settings, runner -> checkRanks(runner, installation))
                : end();
    }

    private boolean checkInstallation(Installation installation, LauncherKind launcher) throws InterruptedException {
        boolean java = check("Java", "", installation::describeJava);
        if (launcher == LauncherKind.EMBEDDED) {
            print("skip", "MPI", "the embedded launcher runs without it");
            return java;
        }
        boolean mpi = check("MPI", "", installation::describeMpi);
        boolean usable = java && mpi && check("Transport", "", installation::describeTransport);
        if (!usable) {
            checkJhdf5(installation);
            print("skip", "Launch", "mend the above first");
        }
        return usable;
    }

    private int checkRanks(RouteRunner runner, Installation installation) throws InterruptedException {
        boolean launched = check("Launch", LAUNCH_ADVICE, () -> RankChecks.launch(runner));
        if (launched) {
            check("Programs", PROGRAM_ADVICE, () -> RankChecks.program(runner));
        }
        if (checkJhdf5(installation) && launched) {
            check("HDF5", HDF5_ADVICE, () -> RankChecks.hdf5(runner));
        }
        return end();
    }

    /** Only a rank can say what a batch job finds, after its prologue and on its own machine. */
    private int checkCluster(RouteRunner runner, WorldConfiguration world) throws InterruptedException {
        Optional<RemoteFiles> remote = runner.world().remoteFiles();
        if (remote.isPresent()) {
            Callable<String> login = () -> "the application is staged, and its ranks work in "
                    + remote.get().directory();
            if (!check("Login", LOGIN_ADVICE, login)) {
                print("skip", "Launch", "mend the above first");
                return end();
            }
            if (setup) {
                check("Set-up", "", () -> provideBindings(remote.get(), world.getMpirun()));
            }
        }
        if (check("Launch", CLUSTER_ADVICE, () -> RankChecks.launch(runner))) {
            for (String part : List.of("Java", "MPI", "Transport")) {
                check(part, "", () -> RankChecks.describeOnRank(runner, world, part));
            }
            check("Programs", PROGRAM_ADVICE, () -> RankChecks.program(runner));
            if (check(
                    "jhdf5",
                    "The option jhdf5=none takes the bindings that come with camel-mpi.",
                    () -> RankChecks.describeOnRank(runner, world, "jhdf5"))) {
                check("HDF5", HDF5_ADVICE, () -> RankChecks.hdf5(runner));
            }
        }
        return end();
    }

    private boolean checkJhdf5(Installation installation) throws InterruptedException {
        return check(
                "jhdf5",
                "The option jhdf5=none takes the bindings that come with camel-mpi.",
                installation::describeJhdf5);
    }

    private int end() {
        Terminal.print(failures == 0 ? "Everything works." : count(failures, "check") + " failed.");
        return failures == 0 ? ExitStatus.DONE : ExitStatus.WORK_FAILED;
    }

    private boolean check(String name, String advice, Callable<String> test) throws InterruptedException {
        try {
            print("ok", name, test.call());
            return true;
        } catch (Exception e) {
            if (SignalHandler.received()) {
                throw new InterruptedException();
            }
            failures++;
            print("FAIL", name, ErrorMessages.describe(e) + "\n" + advice);
            if (common.verbose()) {
                e.printStackTrace();
            }
            return false;
        }
    }

    private static void print(String verdict, String name, String detail) {
        String label = String.format(Locale.ROOT, "%-5s %-10s ", verdict, name);
        Terminal.print(label + detail.strip().replace("\n", "\n" + " ".repeat(label.length())));
    }

    /** Runs the same script as a checkout's set-up, on the Open MPI that the options choose. */
    private static String provideBindings(Installation installation) throws IOException, InterruptedException {
        Optional<Path> mpirun = installation.mpirunWithBindings();
        if (mpirun.isEmpty()) {
            return "nothing to build: this MPI has no Java bindings, so the ranks need Java 22 or newer";
        }
        Path script = bindingsScript();
        ProcessBuilder builder = new ProcessBuilder("bash", "-c", ". \"$0\" && provide_mpi_jar", script.toString())
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.INHERIT);
        builder.environment().merge("PATH", mpirun.get().getParent() + "", (rest, own) -> own + ":" + rest);
        if (builder.start().waitFor() != 0) {
            throw new MpiException("mpi.jar could not be built. With Java 22 or newer the ranks need none.");
        }
        return "mpi.jar is in place";
    }

    private static String provideBindings(RemoteFiles cluster, @Nullable String mpirun) throws IOException {
        String path = mpirun == null || !mpirun.contains("/")
                ? ""
                : "PATH="
                        + CommandLines.quote(
                                List.of(Path.of(mpirun).resolveSibling("").toString())) + ":$PATH\n";
        String jar = cluster.run(path + Files.readString(bindingsScript()) + "\nprovide_mpi_jar")
                .strip();
        return jar.isEmpty()
                ? "nothing to build: the cluster's MPI has no Java bindings, so the ranks need Java 22 or newer"
                : "the cluster has " + jar;
    }

    private static Path bindingsScript() {
        String scripts = System.getProperty("camelmpi.scripts");
        if (scripts == null) {
            throw new MpiException("--setup works only through the script bin/camel-mpi");
        }
        return Path.of(scripts, "bindings.sh");
    }
}
