package io.github.camelmpi.world.launch;

import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.flavour.Flavour;
import io.github.camelmpi.flavour.Mpirun;
import io.github.camelmpi.installation.InstallationOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What differs between mpirun and srun: how a job is asked for, and how the ranks' output is marked. */
public enum LauncherProgram {
    MPIRUN {
        @Override
        List<String> command(Request request, Flavour mpi, Set<String> exported, Path folder) throws IOException {
            JobPlacement job = request.placement();
            return mpi.mpirunCommand(new Flavour.Launch(
                    job.size(),
                    request.options().bindTo(),
                    request.options().arguments(),
                    job.partial() ? job.machines() : request.options().hosts().slots(),
                    job.partial() ? OptionalInt.empty() : request.layout().ranksPerMachine(),
                    exported,
                    folder));
        }

        @Override
        Pattern outputTag(Flavour mpi) {
            return mpi.outputTag();
        }
    },

    SRUN {
        @Override
        List<String> command(Request request, Flavour mpi, Set<String> exported, Path folder) throws IOException {
            JobLayout layout = request.layout();
            JobPlacement job = request.placement();
            Path srun = request.installation()
                    .executable("srun")
                    .orElseThrow(() -> new WorldUnavailableException("launcher=srun, but there is no srun on PATH"));
            List<String> command = new ArrayList<>(List.of(srun.toString(), "--ntasks=" + job.size()));
            // srun takes the last of a repeated option, so the user's arguments win.
            command.addAll(mpi.srunArguments());
            command.addAll(List.of("--label", "--kill-on-bad-exit=1", "--export=ALL", "--input=none"));
            command.add("--cpu-bind=" + request.options().bindTo());
            // Since Slurm 22.05 a step does not inherit this from its job, and would confine each rank to one core.
            String cores = request.installation().environment().get("SLURM_CPUS_PER_TASK");
            if (cores != null) {
                command.add("--cpus-per-task=" + cores);
            }
            if (layout.oversubscribed()) {
                command.add("--overcommit");
            }
            if (job.partial()) {
                command.addAll(placing(job, folder));
            } else {
                layout.ranksPerMachine().ifPresent(each -> command.add("--ntasks-per-node=" + each));
            }
            command.addAll(request.options().arguments());
            return command;
        }

        @Override
        Pattern outputTag(Flavour mpi) {
            return Pattern.compile("^ *(\\d{1,9}): ");
        }
    };

    /** @param installation with this process's environment */
    record Request(LaunchOptions options, InstallationOptions installation, JobLayout layout, JobPlacement placement) {}

    /** How either reports a death. The first group is the rank; srun's line about several at once names none. */
    static final List<Pattern> DEATH_REPORTS = Stream.concat(
                    Mpirun.DEATH_REPORTS.stream(),
                    Stream.of("^srun: error: \\S+: (?:task (\\d{1,9})|tasks [\\d,-]+): "))
            .map(Pattern::compile)
            .toList();

    /**
     * The launcher's part of the command line.
     *
     * @param exported the names of the variables that ranks on other machines need
     * @param folder for files that the launcher reads
     */
    abstract List<String> command(Request request, Flavour mpi, Set<String> exported, Path folder) throws IOException;

    /** What the launcher puts before a rank's output; its first group is the rank. */
    abstract Pattern outputTag(Flavour mpi);

    /** Lets a step run beside others of the same allocation, with each rank on the node that it was given. */
    private static List<String> placing(JobPlacement job, Path folder) throws IOException {
        if (job.machines().isEmpty()) {
            return List.of("--overlap");
        }
        List<String> nodes = new ArrayList<>();
        job.machines().forEach((node, ranks) -> nodes.addAll(Collections.nCopies(ranks, node)));
        return List.of(
                "--overlap",
                "--nodes=" + job.machines().size(),
                "--distribution=arbitrary",
                "--nodelist=" + Files.write(folder.resolve("hosts"), nodes));
    }
}
