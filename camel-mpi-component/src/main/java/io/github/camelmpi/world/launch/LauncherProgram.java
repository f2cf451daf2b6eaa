package io.github.camelmpi.world.launch;

import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.flavour.Mpirun;
import io.github.camelmpi.flavour.OpenMpi;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What differs between mpirun and srun: how a job is asked for, and how the ranks' output is marked. */
public enum LauncherProgram {
    MPIRUN {
        @Override
        List<String> command(LaunchRequest request, OpenMpi openMpi, Set<String> exported, Path folder)
                throws IOException {
            JobLayout layout = request.layout();
            Mpirun mpirun = new Mpirun(openMpi, layout.size(), request.bindTo(), request.arguments());
            if (!layout.allocation().hosts().isEmpty()) {
                mpirun.useHosts(layout.allocation().hosts().slots(), folder.resolve("hosts"));
            }
            layout.ranksPerMachine().ifPresent(mpirun::spread);
            exported.forEach(mpirun::export);
            return mpirun.command();
        }

        @Override
        Pattern outputTag(OpenMpi openMpi) {
            return Mpirun.outputTag(openMpi);
        }
    },

    SRUN {
        @Override
        List<String> command(LaunchRequest request, OpenMpi openMpi, Set<String> exported, Path folder) {
            JobLayout layout = request.layout();
            Path srun = request.installation()
                    .executable("srun")
                    .orElseThrow(() -> new WorldUnavailableException("launcher=srun, but there is no srun on PATH"));
            List<String> command = new ArrayList<>(List.of(srun.toString(), "--ntasks=" + layout.size()));
            // srun takes the last of a repeated option, so the user's arguments win.
            command.addAll(List.of("--mpi=pmix", "--label", "--kill-on-bad-exit=1", "--export=ALL", "--input=none"));
            command.add("--cpu-bind=" + request.bindTo());
            // Since Slurm 22.05 a step does not inherit this from its job, and would confine each rank to one core.
            String cores = request.installation().environment().get("SLURM_CPUS_PER_TASK");
            if (cores != null) {
                command.add("--cpus-per-task=" + cores);
            }
            if (layout.oversubscribed()) {
                command.add("--overcommit");
            }
            layout.ranksPerMachine().ifPresent(each -> command.add("--ntasks-per-node=" + each));
            command.addAll(request.arguments());
            return command;
        }

        @Override
        Pattern outputTag(OpenMpi openMpi) {
            return Pattern.compile("^ *(\\d{1,9}): ");
        }
    };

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
    abstract List<String> command(LaunchRequest request, OpenMpi openMpi, Set<String> exported, Path folder)
            throws IOException;

    /** What the launcher puts before a rank's output; its first group is the rank. */
    abstract Pattern outputTag(OpenMpi openMpi);
}
