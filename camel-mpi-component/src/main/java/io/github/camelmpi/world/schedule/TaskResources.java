package io.github.camelmpi.world.schedule;

import java.math.BigDecimal;

/**
 * What each process of a task asks for. A rank counts as one core.
 *
 * @param cpus on one machine; 0 for a task that asks for nothing, and just runs on its ranks
 * @param deviceShare in thousandths of a device; -1 for the devices of its ranks, whoever else uses them
 * @param mpiRanks the size of the MPI job that its program is, or 0
 */
public record TaskResources(int cpus, int deviceShare, int mpiRanks, boolean pinned) {
    public static final int WHOLE_DEVICE = 1000;
    public static final TaskResources NONE = new TaskResources(0, -1, 0, false);

    public boolean isNone() {
        return cpus == 0;
    }

    boolean needsDevices() {
        return deviceShare > 0;
    }

    /** How many devices a process has, or has a share of. */
    public int devices() {
        return (deviceShare + WHOLE_DEVICE - 1) / WHOLE_DEVICE;
    }

    /** How many processes a machine has room for. */
    int slotsAmong(int ranks, int devices) {
        int byDevices = !needsDevices()
                ? ranks
                : deviceShare < WHOLE_DEVICE ? devices * (WHOLE_DEVICE / deviceShare) : devices / devices();
        return Math.min(byDevices, ranks / Math.max(1, cpus));
    }

    /** As its options are written. */
    @Override
    public String toString() {
        return (mpiRanks > 0 ? "mpiRanks=" + mpiRanks + ", " : "") + "cpusPerTask=" + Math.max(1, cpus)
                + (needsDevices()
                        ? ", gpusPerTask="
                                + BigDecimal.valueOf(deviceShare, 3)
                                        .stripTrailingZeros()
                                        .toPlainString()
                        : "");
    }
}
