package io.github.camelmpi.flavour;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Open MPI's launcher: its command line, and how to read what it prints. */
public final class Mpirun {

    /**
     * How it reports a rank's death, with the rank as the first group: a signal or an exit without finalising, an exit
     * status, and MPI_Abort.
     */
    public static final List<String> DEATH_REPORTS = List.of(
            "(?:noticed that|exited due to) process rank (\\d{1,9}) with PID",
            "Process name: \\[\\S+,(\\d{1,9})]",
            "MPI_ABORT was invoked on rank (\\d{1,9}) in communicator MPI_COMM_WORLD");

    private static final String OUTPUT_TAG = "\\[[^\\[\\]\\s,]{1,300},(\\d{1,9})]<std(?:out|err|diag)>:";
    private static final String HOST_ARGUMENT = "-H|-rf|-f|--?(hosts?|(default-)?hostfile|machinefile|rankfile)(=.*)?";

    private static final String PLACING_ARGUMENT =
            "-[Nw]\\d*|--?(map-by|rank-by|ppn|npernode|nodes|nodelist|exclude|distribution|ntasks-per-node)(=.*)?";

    private final List<String> command = new ArrayList<>();
    private final List<String> usersArguments;

    /** Begins a command line. Nothing is added that the user's arguments say otherwise. */
    public Mpirun(OpenMpi openMpi, int ranks, String bindTo, List<String> usersArguments) {
        this.usersArguments = usersArguments;
        Collections.addAll(
                command,
                openMpi.mpirun().path().toString(),
                "-n",
                Integer.toString(ranks),
                "--tag-output",
                "--stdin",
                "none");
        if (!isBefore5(openMpi)) {
            // Its own joining of broken lines can put the start of one rank's line before the end of another's.
            addUnlessGiven("--?output(=.*)?", "--output", "tag:raw");
        }
        // Open MPI counts cores where Java counts hardware threads, so even the default size may need this.
        addUnlessGiven("--?(no)?oversubscribe|.*:(?i:(no)?oversubscribe).*", "--oversubscribe");
        addUnlessGiven("--?allow-run-as-root", "--allow-run-as-root");
        addUnlessGiven("--?bind-to.*|.*:(?i:pe)=.*", "--bind-to", bindTo);
    }

    /** Whether the arguments, for it or for srun, choose the ranks' machines. */
    public static boolean placesRanks(List<String> arguments) {
        return arguments.stream().anyMatch(word -> word.matches(HOST_ARGUMENT + "|" + PLACING_ARGUMENT));
    }

    /** Whether the user has given it machines in its own terms. */
    public static boolean hasOwnHosts(List<String> arguments, Map<String, String> environment) {
        return arguments.stream().anyMatch(word -> word.matches(HOST_ARGUMENT))
                || environment.containsKey("OMPI_MCA_orte_default_hostfile")
                || environment.containsKey("PRTE_MCA_prte_default_hostfile")
                || environment.containsKey("HYDRA_HOST_FILE");
    }

    /**
     * Sets the variables with which it takes only these nodes of a Slurm job, beside other steps. Else it starts a daemon
     * on all. It names the nodes to srun only when it needs fewer than it believes it has, so they are named here too.
     */
    public static void narrowSlurmJob(Map<String, Integer> nodes, Map<String, String> environment) {
        String names = String.join(",", nodes.keySet());
        String tasks = nodes.values().stream().map(String::valueOf).collect(Collectors.joining(","));
        environment.putAll(Map.of("SLURM_NODELIST", names, "SLURM_TASKS_PER_NODE", tasks, "SLURM_OVERLAP", "1"));
        for (String variable : List.of("OMPI_MCA_plm_slurm_args", "PRTE_MCA_plm_slurm_args")) {
            environment.merge(
                    variable, "--nodes=" + nodes.size() + " --nodelist=" + names, (own, ours) -> own + " " + ours);
        }
    }

    /** What it puts before a rank's output; the first group is the rank. */
    public static Pattern outputTag(OpenMpi openMpi) {
        return Pattern.compile(isBefore5(openMpi) ? OUTPUT_TAG : OUTPUT_TAG + " ");
    }

    /** Writes the hosts and their slots to a file, in the form that every version reads alike. */
    public void useHosts(Map<String, Integer> slots, Path file) throws IOException {
        Files.write(
                file,
                slots.entrySet().stream()
                        .map(host -> host.getKey() + " slots=" + host.getValue())
                        .toList());
        Collections.addAll(command, "--hostfile", file.toString());
    }

    public void spread(int ranksPerMachine) {
        addUnlessGiven("--?map-by.*", "--map-by", "ppr:" + ranksPerMachine + ":node");
    }

    /** Passes a variable to ranks on other machines, unless that happens anyway. Its value goes on no command line. */
    public void export(String variable) {
        if (!variable.matches("(OMPI|PRTE)_MCA_.*|PATH|LD_LIBRARY_PATH")) {
            Collections.addAll(command, "-x", variable);
        }
    }

    /** The words up to the program. */
    public List<String> command() {
        return Stream.concat(command.stream(), usersArguments.stream()).toList();
    }

    static boolean isBefore5(OpenMpi openMpi) {
        return openMpi.version().matches("[1-4]\\..*");
    }

    private void addUnlessGiven(String pattern, String... words) {
        if (usersArguments.stream().noneMatch(argument -> argument.matches(pattern))) {
            Collections.addAll(command, words);
        }
    }
}
