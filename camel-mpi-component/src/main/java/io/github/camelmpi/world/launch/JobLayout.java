package io.github.camelmpi.world.launch;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.support.machine.Devices;
import io.github.camelmpi.world.allocate.Allocation;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * How many ranks a job has, and how they lie on its machines.
 *
 * @param ranksPerMachine set when the ranks must be spread evenly, so that every machine's devices are used
 * @param remote whether a rank may be on another machine
 */
public record JobLayout(Allocation allocation, int size, OptionalInt ranksPerMachine, boolean remote) {

    /**
     * Without the option {@code ranks} there is one for each device, or else for each slot.
     *
     * @param launcherMayLeave whether the launcher has ways of its own to other machines
     */
    public static JobLayout of(
            Allocation allocation,
            @Nullable Integer ranks,
            @Nullable String devices,
            boolean launcherMayLeave,
            Map<String, String> environment) {
        if (ranks != null && ranks < 1) {
            throw new InvalidInputException("ranks is " + ranks + ", expected 1 or more");
        }
        boolean remote = allocation.remote() || launcherMayLeave;
        if (devices == null || devices.isBlank()) {
            return new JobLayout(allocation, ranks != null ? ranks : allocation.slots(), OptionalInt.empty(), remote);
        }
        int machines = allocation.machines();
        int size;
        if (remote && ranks != null && Devices.isAuto(devices)) {
            size = ranks;
        } else {
            // A list for other machines can only be checked for its form; auto takes them to be like this one.
            List<String> each = remote && !Devices.isAuto(devices)
                    ? Devices.listed(devices)
                    : Devices.resolve(devices, environment);
            size = ranks != null ? ranks : each.size() * machines;
        }
        OptionalInt perMachine = machines > 1 ? OptionalInt.of((size + machines - 1) / machines) : OptionalInt.empty();
        return new JobLayout(allocation, size, perMachine, remote);
    }

    public boolean oversubscribed() {
        return size > allocation.slots();
    }
}
