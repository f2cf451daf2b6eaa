package io.github.camelmpi.wire.frame;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The cores and devices that one attempt has to itself.
 *
 * @param slots one for each of its processes
 * @param mpiJob whether the rank starts its program as an MPI job, with a process in each slot
 */
public record ResourceGrant(List<Slot> slots, boolean pinned, boolean mpiJob) {
    /**
     * What one process gets.
     *
     * @param node what the batch system calls its machine
     * @param cores by the system's numbers, or -1 where these are not known
     * @param devices null in a world without devices
     */
    public record Slot(
            String host,
            String node,
            List<Integer> cores,
            @Nullable List<String> devices) {}
}
