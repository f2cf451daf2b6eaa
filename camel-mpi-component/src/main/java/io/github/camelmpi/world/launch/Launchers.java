package io.github.camelmpi.world.launch;

import io.github.camelmpi.installation.InstallationOptions;
import io.github.camelmpi.world.LaunchConfiguration;

/** Makes launchers from options. Its methods throw {@code InvalidInputException} on bad ones. */
public final class Launchers {

    private static final String RANK_MAIN = "io.github.camelmpi.rank.RankMain";

    private Launchers() {}

    /**
     * The mpirun or srun launcher. It starts nothing and looks for MPI only at its first launch. Call it from one of the
     * application's threads: the ranks get the classes of its context class loader.
     */
    public static Launcher external(LaunchConfiguration options) {
        return external(options, RANK_MAIN);
    }

    /** The same, for ranks that run another class. */
    public static Launcher external(LaunchConfiguration options, String mainClass) {
        return new ExternalLauncher(options, mainClass);
    }

    /** Where the options say that Open MPI, Java and jhdf5 are. */
    public static InstallationOptions installation(LaunchConfiguration options) {
        return new InstallationOptions(
                options.getMpirun(),
                options.getJava(),
                options.getTransport(),
                options.getMpiJar(),
                options.getJhdf5(),
                InstallationOptions.environmentWith(options.getEnvironment()));
    }

    /** The size of a world on this machine alone: the option, else one rank per device, else the cores. */
    public static int localSize(LaunchConfiguration options) {
        return Layout.localSize(
                options,
                installation(options).environment(),
                Runtime.getRuntime().availableProcessors());
    }
}
