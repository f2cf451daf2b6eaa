package io.github.camelmpi.world.allocate;

/**
 * The machines that a job may use.
 *
 * @param hosts their names, if the user listed them
 * @param nodes their names, if Slurm gave them and the user did not
 * @param slots how many processes they have room for
 * @param remote whether one of them may be another than this one
 * @param inBatchJob whether a batch system gave them, and so starts processes on them without ssh
 */
public record Allocation(HostList hosts, HostList nodes, int machines, int slots, boolean remote, boolean inBatchJob) {

    /** Whether other machines are reached by ssh. */
    public boolean needsRemoteShell() {
        return !inBatchJob && !hosts.areAllThisMachine();
    }

    /** The machines by name, whoever named them. It is empty for this machine alone, and where only the launcher knows. */
    public HostList named() {
        return hosts.isEmpty() ? nodes : hosts;
    }
}
