package io.github.camelmpi.world;

/** What the ranks are. */
public enum LauncherKind {
    /** Child JVMs under {@code mpirun}. */
    MPIRUN,
    /** Child JVMs under {@code srun}. */
    SRUN,
    /** The processes of the MPI job that this application was started in. */
    ATTACHED,
    /** Threads of the host, without MPI. */
    EMBEDDED,
    /** Child JVMs in batch jobs that the world submits to Slurm as it needs them. */
    SBATCH
}
