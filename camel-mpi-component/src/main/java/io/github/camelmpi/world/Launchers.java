package io.github.camelmpi.world;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.flavour.Mpirun;
import io.github.camelmpi.installation.InstallationOptions;
import io.github.camelmpi.installation.Jhdf5Installation;
import io.github.camelmpi.support.program.CommandLines;
import io.github.camelmpi.world.allocate.Allocation;
import io.github.camelmpi.world.allocate.Allocator;
import io.github.camelmpi.world.allocate.HostList;
import io.github.camelmpi.world.launch.ClassPath;
import io.github.camelmpi.world.launch.ExternalLauncher;
import io.github.camelmpi.world.launch.JobLayout;
import io.github.camelmpi.world.launch.LaunchRequest;
import io.github.camelmpi.world.launch.Launcher;
import io.github.camelmpi.world.launch.LauncherProgram;
import io.github.camelmpi.world.launch.RankJvm;
import io.github.camelmpi.world.local.EmbeddedLauncher;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Assembles a launcher from a world's options. Its methods throw {@link InvalidInputException} on bad ones. */
final class Launchers {

    private static final String RANK_MAIN = "io.github.camelmpi.rank.RankMain";

    private Launchers() {}

    /** Call it from one of the application's threads: the ranks get the classes of its context class loader. */
    static Launcher of(LaunchConfiguration options) {
        return switch (options.getLauncher()) {
            case MPIRUN, SRUN -> external(options, RANK_MAIN);
            case EMBEDDED -> embedded(options);
            case ATTACHED ->
                throw new InvalidInputException("launcher is attached, so every process must call "
                        + Attached.class.getName() + ".run, which gives rank 0 its world");
        };
    }

    /** It starts nothing, and looks for MPI only at its first launch. */
    static Launcher external(LaunchConfiguration options, String mainClass) {
        options.getEnvironment().forEach(CommandLines::checkVariable);
        InstallationOptions installation = installation(options);
        Map<String, String> environment = installation.environment();
        String shared = options.getSharedDirectory();
        LaunchRequest request = new LaunchRequest(
                options.getLauncher() == LauncherKind.SRUN ? LauncherProgram.SRUN : LauncherProgram.MPIRUN,
                layout(options, environment, Runtime.getRuntime().availableProcessors()),
                options.getBindTo(),
                words("launcherArguments", options.getLauncherArguments()),
                installation,
                Set.copyOf(options.getEnvironment().keySet()),
                shared == null ? installation.cache() : Path.of(shared).toAbsolutePath());
        RankJvm jvm = new RankJvm(
                options.getHeap(),
                words("jvmOptions", options.getJvmOptions()),
                options.getRankLogLevel(),
                environment);
        List<ClassLoader> loaders = Stream.of(
                        Thread.currentThread().getContextClassLoader(), Launchers.class.getClassLoader())
                .filter(Objects::nonNull)
                .toList();
        ClassPath classPath = new ClassPath(System.getProperty("java.class.path", ""), loaders, options.getClasspath());
        return new ExternalLauncher(request, jvm, classPath, mainClass);
    }

    /** Where the options say that Open MPI, Java and jhdf5 are. */
    static InstallationOptions installation(LaunchConfiguration options) {
        return new InstallationOptions(
                options.getMpirun(),
                options.getJava(),
                options.getTransport(),
                options.getMpiJar(),
                options.getJhdf5(),
                InstallationOptions.environmentWith(options.getEnvironment()));
    }

    static JobLayout layout(LaunchConfiguration options, Map<String, String> environment, int cores) {
        Allocation machines = Allocator.allocate(hosts(options), environment, cores);
        boolean mayLeave = options.getLauncher() == LauncherKind.SRUN
                || Mpirun.hasOwnHosts(words("launcherArguments", options.getLauncherArguments()), environment);
        return JobLayout.of(machines, options.getRanks(), options.getDevices(), mayLeave, environment);
    }

    private static Launcher embedded(LaunchConfiguration options) {
        InstallationOptions installation = installation(options);
        Jhdf5Installation.prepareThisProcess(installation);
        Allocation here = Allocator.thisMachine(Runtime.getRuntime().availableProcessors());
        return new EmbeddedLauncher(
                JobLayout.of(here, options.getRanks(), options.getDevices(), false, installation.environment())
                        .size());
    }

    private static HostList hosts(LaunchConfiguration options) {
        String list = options.getHosts();
        String file = options.getHostFile();
        if (list != null && file != null) {
            throw new InvalidInputException("hosts and hostFile are both set; give one of them");
        }
        if ((list != null || file != null) && options.getLauncher() == LauncherKind.SRUN) {
            throw new InvalidInputException((list != null ? "hosts" : "hostFile") + " does not go with launcher=srun,"
                    + " where Slurm chooses the machines; put --nodelist in launcherArguments");
        }
        return list != null ? HostList.parse(list) : file != null ? HostList.read(Path.of(file)) : HostList.NONE;
    }

    private static List<String> words(String option, @Nullable String value) {
        try {
            return value == null || value.isBlank() ? List.of() : CommandLines.split(value);
        } catch (InvalidInputException e) {
            throw new InvalidInputException(option + ": " + e.getMessage(), e);
        }
    }
}
