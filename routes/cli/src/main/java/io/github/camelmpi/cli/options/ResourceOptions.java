package io.github.camelmpi.cli.options;

import io.github.camelmpi.component.TaskOptions;
import io.github.camelmpi.world.LauncherKind;
import io.github.camelmpi.world.TaskSpec;
import io.github.camelmpi.world.WorldConfiguration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The cores and devices that each run of a command's program gets. */
public final class ResourceOptions {
    @Option(
            names = "--cpus-per-task",
            paramLabel = "N",
            description = "Gives each run N cores of one machine, and sets OMP_NUM_THREADS. A rank counts as one core.")
    private @Nullable Integer cpus;

    @Option(
            names = "--gpus-per-task",
            paramLabel = "N",
            description =
                    "Gives each run N devices of its machine, or a share of one, such as 0.25. It implies --devices auto.")
    private @Nullable Double gpus;

    @Option(
            names = "--mpi-ranks",
            paramLabel = "N",
            description = "Runs an MPI program as a job of its own with N ranks, each on cores that are kept for it.")
    private @Nullable Integer mpiRanks;

    @Option(names = "--pin", description = "Confines each run to its own cores.")
    private boolean pin;

    /** Checks the options, and shapes the world's jobs for tasks that each have so many copies. */
    public void addTo(WorldConfiguration world, int copies) {
        if (gpus != null && gpus > 0 && world.getDevices() == null) {
            world.setDevices("auto");
        }
        if (gpus == null && world.getDevices() != null && cpus != null) {
            gpus = 1.0;
        }
        TaskOptions options = new TaskOptions();
        options.setRanksPerTask(copies);
        applyTo(options);
        TaskSpec task = options.toTaskSpec(ProgramOptions.TASK);
        int cores = task.cpusPerTask().orElse(1);
        if (gpus != null && gpus > 0) {
            world.fitRanksToDevices(cores, gpus);
        }
        world.useOneJobPerMachine(task.ranksHeld());
        if (world.getLauncher() == LauncherKind.SBATCH && !world.getSbatch().containsKey("ntasks-per-node")) {
            if (world.getRanksPerJob() == null && world.getRanks() == null) {
                world.setRanksPerJob(task.ranksHeld());
            }
            // Slurm would otherwise spread a task's cores over any nodes that have one to spare.
            if (cores > 1 && Objects.equals(world.getRanksPerJob(), cores)) {
                world.getSbatch().putIfAbsent("nodes", "1");
            }
        }
    }

    public void applyTo(TaskOptions options) {
        options.setCpusPerTask(cpus);
        options.setGpusPerTask(gpus);
        options.setMpiRanks(mpiRanks);
        options.setPin(pin);
    }
}
