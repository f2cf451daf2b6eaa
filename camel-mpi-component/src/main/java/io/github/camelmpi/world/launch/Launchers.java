package io.github.camelmpi.world.launch;

import io.github.camelmpi.world.LaunchConfiguration;

/** Makes launchers from options. Both methods throw {@code InvalidInputException} on bad ones. */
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

    /** The size of a world on this machine alone: the option, else one rank per device, else the cores. */
    public static int localSize(LaunchConfiguration options) {
        return Layout.localSize(
                options,
                options.installationOptions().environment(),
                Runtime.getRuntime().availableProcessors());
    }
}
