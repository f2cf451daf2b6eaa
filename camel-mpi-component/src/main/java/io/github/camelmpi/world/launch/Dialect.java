package io.github.camelmpi.world.launch;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.installation.InstallationOptions;
import io.github.camelmpi.installation.OpenMpi;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** What differs between mpirun and srun: how a job is asked for, and how the ranks' output is marked. */
enum Dialect {
    MPIRUN("\\[[^\\[\\]\\s,]{1,300},(\\d{1,9})]<std(?:out|err|diag)>:") {
        @Override
        List<String> command(Request request, OpenMpi openMpi, Set<String> exported, Path folder) throws IOException {
            Layout layout = request.layout();
            List<String> command =
                    new ArrayList<>(List.of(openMpi.mpirun().path().toString()));
            command.addAll(List.of("-n", Integer.toString(layout.size()), "--tag-output", "--stdin", "none"));
            // Open MPI counts cores where Java counts hardware threads, so even the default size may need this.
            request.addUnlessGiven(command, "--?(no)?oversubscribe|.*:(?i:(no)?oversubscribe).*", "--oversubscribe");
            request.addUnlessGiven(command, "--?allow-run-as-root", "--allow-run-as-root");
            request.addUnlessGiven(command, "--?bind-to.*|.*:(?i:pe)=.*", "--bind-to", request.bindTo());
            if (!layout.hosts().isEmpty()) {
                Path file = Files.write(folder.resolve("hosts"), layout.hosts().toLines());
                command.addAll(List.of("--hostfile", file.toString()));
            }
            layout.ranksPerMachine()
                    .ifPresent(each ->
                            request.addUnlessGiven(command, "--?map-by.*", "--map-by", "ppr:" + each + ":node"));
            exported.forEach(name -> command.addAll(List.of("-x", name)));
            command.addAll(request.arguments());
            return command;
        }

        @Override
        Pattern tag(OpenMpi openMpi) {
            return openMpi.version().matches("[1-4]\\..*")
                    ? super.tag(openMpi)
                    : Pattern.compile(super.tag(openMpi) + " ");
        }
    },

    SRUN("^ *(\\d{1,9}): ") {
        @Override
        List<String> command(Request request, OpenMpi openMpi, Set<String> exported, Path folder) {
            Layout layout = request.layout();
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
    };

    /** What the options ask of the launcher. */
    record Request(Layout layout, String bindTo, List<String> arguments, InstallationOptions installation) {

        Request {
            for (String argument : arguments) {
                if (argument.matches("--?(n|np|ntasks)(=.*)?|-n\\d+")) {
                    throw new InvalidInputException("launcherArguments has " + argument + "; set ranks instead");
                }
            }
            if (!bindTo.matches("\\w\\S*")) {
                throw new InvalidInputException("bindTo is \"" + bindTo + "\", expected a word such as core or none");
            }
        }

        private void addUnlessGiven(List<String> command, String pattern, String... words) {
            if (arguments.stream().noneMatch(argument -> argument.matches(pattern))) {
                command.addAll(List.of(words));
            }
        }
    }

    private final String tag;

    Dialect(String tag) {
        this.tag = tag;
    }

    /**
     * The launcher's part of the command line.
     *
     * @param exported the names of the variables that ranks on other machines need; values never go on a command line
     * @param folder for files that the launcher reads
     */
    abstract List<String> command(Request request, OpenMpi openMpi, Set<String> exported, Path folder)
            throws IOException;

    /** What the launcher puts before a rank's output; its first group is the rank. */
    Pattern tag(OpenMpi openMpi) {
        return Pattern.compile(tag);
    }
}
