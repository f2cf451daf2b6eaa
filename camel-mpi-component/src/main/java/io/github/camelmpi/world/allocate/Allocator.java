package io.github.camelmpi.world.allocate;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds a job's machines: those that the user lists, else those of the surrounding batch job, else this one. */
public final class Allocator {

    /** PBS, Grid Engine and LSF. The launcher finds their machines by itself, and their size is not read. */
    private static final List<String> OTHER_BATCH_SYSTEMS = List.of("PBS_NODEFILE", "PE_HOSTFILE", "LSB_JOBID");

    /** One term of a Slurm list such as {@code 4(x3),2}. */
    private static final Pattern TERM = Pattern.compile("(\\d{1,9})(?:\\(x(\\d{1,9})\\))?");

    private Allocator() {}

    /** @param cores those of this machine */
    public static Allocation allocate(HostList hosts, Map<String, String> environment, int cores) {
        Allocation around = slurmJob(environment).orElse(thisMachine(cores));
        boolean otherSystem = OTHER_BATCH_SYSTEMS.stream().anyMatch(environment::containsKey);
        return new Allocation(
                hosts,
                hosts.isEmpty() ? around.machines() : hosts.slots().size(),
                hosts.isEmpty() ? around.slots() : hosts.totalSlots(),
                around.remote() || otherSystem || !hosts.areAllThisMachine(),
                around.inBatchJob() || otherSystem);
    }

    public static Allocation thisMachine(int cores) {
        return new Allocation(HostList.NONE, 1, cores, false, false);
    }

    /** A shell that ssh opened on a job's machine has only the job's id, and can use just that machine's cores. */
    private static Optional<Allocation> slurmJob(Map<String, String> environment) {
        int machines = total(environment, "SLURM_JOB_NUM_NODES", "SLURM_NNODES");
        int tasks = total(environment, "SLURM_NTASKS", "SLURM_TASKS_PER_NODE", "SLURM_JOB_CPUS_PER_NODE");
        if (!environment.containsKey("SLURM_JOB_ID") || machines + tasks == 0) {
            return Optional.empty();
        }
        // Only slurmd sets the node's name; a shell from salloc may be on a login machine.
        boolean remote = machines > 1 || !environment.containsKey("SLURMD_NODENAME");
        return Optional.of(
                new Allocation(HostList.NONE, Math.max(machines, 1), tasks > 0 ? tasks : machines, remote, true));
    }

    /** The sum of the first of these variables that has one, else 0. */
    private static int total(Map<String, String> environment, String... names) {
        for (String name : names) {
            int total = TERM.matcher(environment.getOrDefault(name, ""))
                    .results()
                    .mapToInt(term -> Integer.parseInt(term.group(1))
                            * (term.group(2) == null ? 1 : Integer.parseInt(term.group(2))))
                    .sum();
            if (total > 0) {
                return total;
            }
        }
        return 0;
    }
}
