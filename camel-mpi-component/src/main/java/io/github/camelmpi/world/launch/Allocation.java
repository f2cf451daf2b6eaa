package io.github.camelmpi.world.launch;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The Slurm allocation that the host runs in.
 *
 * @param remote whether it has a machine other than this one
 */
record Allocation(int tasks, int machines, boolean remote) {

    /** One term of a list such as {@code 4(x3),2}. */
    private static final Pattern TERM = Pattern.compile("(\\d{1,9})(?:\\(x(\\d{1,9})\\))?");

    /** A shell that ssh opened on a job's machine has only the job's id, and can use just that machine's cores. */
    static Optional<Allocation> of(Map<String, String> environment) {
        int machines = total(environment, "SLURM_JOB_NUM_NODES", "SLURM_NNODES");
        int tasks = total(environment, "SLURM_NTASKS", "SLURM_TASKS_PER_NODE", "SLURM_JOB_CPUS_PER_NODE");
        if (!environment.containsKey("SLURM_JOB_ID") || machines + tasks == 0) {
            return Optional.empty();
        }
        // Only slurmd sets the node's name; a shell from salloc may be on a login machine.
        boolean remote = machines > 1 || !environment.containsKey("SLURMD_NODENAME");
        return Optional.of(new Allocation(tasks > 0 ? tasks : machines, Math.max(machines, 1), remote));
    }

    /** The sum of the first of these variables that has one, else 0. */
    private static int total(Map<String, String> environment, String... names) {
        for (String name : names) {
            int total = 0;
            Matcher term = TERM.matcher(environment.getOrDefault(name, ""));
            while (term.find()) {
                total +=
                        Integer.parseInt(term.group(1)) * (term.group(2) == null ? 1 : Integer.parseInt(term.group(2)));
            }
            if (total > 0) {
                return total;
            }
        }
        return 0;
    }
}
