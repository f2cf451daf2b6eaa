package io.github.camelmpi.world;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.installation.InstallationOptions;
import io.github.camelmpi.installation.Jhdf5Installation;
import io.github.camelmpi.support.program.CommandLines;
import io.github.camelmpi.world.allocate.Allocation;
import io.github.camelmpi.world.allocate.Allocator;
import io.github.camelmpi.world.allocate.HostList;
import io.github.camelmpi.world.launch.ClassPath;
import io.github.camelmpi.world.launch.JobLayout;
import io.github.camelmpi.world.launch.LaunchOptions;
import io.github.camelmpi.world.launch.Launcher;
import io.github.camelmpi.world.launch.LauncherProgram;
import io.github.camelmpi.world.local.EmbeddedLauncher;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Reads a launcher's parts from a world's options. Its methods throw {@link InvalidInputException} on bad ones. */
final class Launchers {

    private Launchers() {}

    /** Call it from one of the application's threads: the ranks get the classes of its context class loader. */
    static ClassPath classPath(LaunchConfiguration options) {
        List<ClassLoader> loaders = Stream.of(
                        Thread.currentThread().getContextClassLoader(), Launchers.class.getClassLoader())
                .filter(Objects::nonNull)
                .toList();
        return new ClassPath(System.getProperty("java.class.path", ""), loaders, options.getClasspath());
    }

    /** What the options ask of mpirun or srun, for so many ranks. */
    static LaunchOptions options(LaunchConfiguration options, @Nullable Integer ranks) {
        LauncherKind program =
                options.getLauncher() == LauncherKind.SBATCH ? options.getBatchLauncher() : options.getLauncher();
        LaunchOptions checked = new LaunchOptions(
                program == LauncherKind.SRUN ? LauncherProgram.SRUN : LauncherProgram.MPIRUN,
                ranks,
                options.getDevices(),
                hosts(options),
                options.getBindTo(),
                words("launcherArguments", options.getLauncherArguments()),
                given(options),
                options.getSharedDirectory(),
                options.getHeap(),
                words("jvmOptions", options.getJvmOptions()),
                Objects.requireNonNullElseGet(options.getRankLogLevel(), Launchers::hostLogLevel));
        checked.jvm();
        return checked;
    }

    /** Where the options say that MPI, Java and jhdf5 are on this machine. */
    static InstallationOptions installation(LaunchConfiguration options) {
        return given(options).withOwnEnvironment();
    }

    static Launcher embedded(LaunchConfiguration options) {
        InstallationOptions installation = installation(options);
        Jhdf5Installation.prepareThisProcess(installation);
        Allocation here = Allocator.thisMachine(Runtime.getRuntime().availableProcessors());
        return new EmbeddedLauncher(options.ranksFor(
                JobLayout.of(here, options.getRanks(), options.getDevices(), false, installation.environment())));
    }

    private static InstallationOptions given(LaunchConfiguration options) {
        return new InstallationOptions(
                options.getMpirun(),
                options.getJava(),
                options.getTransport(),
                options.getMpiJar(),
                options.getJhdf5(),
                new LinkedHashMap<>(options.getEnvironment()));
    }

    private static Level hostLogLevel() {
        List<Logger> loggers = List.of(
                LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME), LoggerFactory.getLogger("io.github.camelmpi"));
        return Stream.of(Level.TRACE, Level.DEBUG)
                .filter(level -> loggers.stream().anyMatch(logger -> logger.isEnabledForLevel(level)))
                .findFirst()
                .orElse(Level.INFO);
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
        if ((list != null || file != null) && options.getLauncher() == LauncherKind.SBATCH) {
            throw new InvalidInputException((list != null ? "hosts" : "hostFile")
                    + " does not go with launcher=sbatch, where Slurm chooses the machines; set sbatch[nodelist]");
        }
        return list != null ? HostList.parse(list) : file != null ? HostList.read(Path.of(file)) : HostList.NONE;
    }

    static List<String> words(String option, @Nullable String value) {
        try {
            return value == null || value.isBlank() ? List.of() : CommandLines.split(value);
        } catch (InvalidInputException e) {
            throw new InvalidInputException(option + ": " + e.getMessage(), e);
        }
    }
}
