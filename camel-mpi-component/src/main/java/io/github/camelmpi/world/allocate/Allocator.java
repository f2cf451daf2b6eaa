package io.github.camelmpi.world.allocate;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds a job's machines: those that the user lists, else those of the surrounding batch job, else this one. */
public final class Allocator {

    /** PBS, Grid Engine and LSF. The launcher finds their machines by itself, and their size is not read. */
    private static final List<String> OTHER_BATCH_SYSTEMS = List.of("PBS_NODEFILE", "PE_HOSTFILE", "LSB_JOBID");

    private Allocator() {}

    /** @param cores those of this machine */
    public static Allocation allocate(HostList hosts, Map<String, String> environment, int cores) {
        Allocation around = slurmJob(environment).orElse(thisMachine(cores));
        boolean otherSystem = OTHER_BATCH_SYSTEMS.stream().anyMatch(environment::containsKey);
        return new Allocation(
                hosts,
                around.nodes(),
                hosts.isEmpty() ? around.machines() : hosts.slots().size(),
                hosts.isEmpty() ? around.slots() : hosts.totalSlots(),
                around.remote() || otherSystem || !hosts.areAllThisMachine(),
                around.inBatchJob() || otherSystem);
    }

    public static Allocation thisMachine(int cores) {
        return new Allocation(HostList.NONE, HostList.NONE, 1, cores, false, false);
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
        return Optional.of(new Allocation(
                HostList.NONE, nodes(environment), Math.max(machines, 1), tasks > 0 ? tasks : machines, remote, true));
    }

    /** The sum of the first of these variables that has one, else 0. */
    private static int total(Map<String, String> environment, String... names) {
        for (String name : names) {
            int total = SlurmLists.counts(environment.getOrDefault(name, "")).stream()
                    .mapToInt(Integer::intValue)
                    .sum();
            if (total > 0) {
                return total;
            }
        }
        return 0;
    }

    private static HostList nodes(Map<String, String> environment) {
        List<String> names = SlurmLists.names(environment.getOrDefault("SLURM_JOB_NODELIST", ""));
        List<Integer> tasks = SlurmLists.counts(environment.getOrDefault("SLURM_TASKS_PER_NODE", ""));
        if (names.size() != tasks.size()) {
            return HostList.NONE;
        }
        Map<String, Integer> slots = new LinkedHashMap<>();
        for (int node = 0; node < names.size(); node++) {
            slots.put(names.get(node), tasks.get(node));
        }
        return new HostList(slots);
    }
}
