package io.github.camelmpi.world.allocate;

/**
 * The machines that a job may use.
 *
 * @param hosts their names, if the user listed them
 * @param slots how many processes they have room for
 * @param remote whether one of them may be another than this one
 * @param inBatchJob whether a batch system gave them, and so starts processes on them without ssh
 */
public record Allocation(HostList hosts, int machines, int slots, boolean remote, boolean inBatchJob) {

    /** Whether other machines are reached by ssh. */
    public boolean needsRemoteShell() {
        return !inBatchJob && !hosts.areAllThisMachine();
    }
}
