package io.github.camelmpi.world.launch;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.support.machine.Devices;
import io.github.camelmpi.wire.frame.RankRange;
import io.github.camelmpi.world.allocate.Allocation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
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

    /** Whether it is known which machine each rank goes to, so that a job can be given only some of them. */
    public boolean canBeSplit() {
        return !remote || !allocation.named().isEmpty();
    }

    /** How many ranks each machine that has any gets, in the order of the ranks. This machine's name may be empty. */
    public Map<String, Integer> ranksByMachine() {
        Map<String, Integer> slots = allocation.named().isEmpty()
                ? Map.of("", size)
                : allocation.named().slots();
        int surplus = Math.max(
                0, size - slots.values().stream().mapToInt(Integer::intValue).sum());
        Map<String, Integer> ranks = new LinkedHashMap<>();
        int left = size;
        for (Map.Entry<String, Integer> machine : slots.entrySet()) {
            int share = surplus / slots.size() + (ranks.size() < surplus % slots.size() ? 1 : 0);
            int count = Math.min(left, slots.size() == 1 ? size : ranksPerMachine.orElse(machine.getValue() + share));
            if (count > 0) {
                ranks.put(machine.getKey(), count);
            }
            left -= count;
        }
        return ranks;
    }

    /** One job for each machine, or for as many machines as it takes to have {@code leastRanks}. */
    public List<RankRange> jobsByMachine(int leastRanks) {
        List<RankRange> jobs = new ArrayList<>();
        int first = 0;
        int end = 0;
        for (int count : ranksByMachine().values()) {
            end += count;
            if (end == size || (end - first >= leastRanks && size - end >= leastRanks)) {
                jobs.add(new RankRange(first, end - first));
                first = end;
            }
        }
        return jobs;
    }

    /** Where some of its ranks, counted from 0, are. */
    JobPlacement place(RankRange ranks) {
        Map<String, Integer> machines = new LinkedHashMap<>();
        List<Integer> localRanks = new ArrayList<>();
        int mostOnOneMachine = 0;
        int first = 0;
        for (Map.Entry<String, Integer> machine : ranksByMachine().entrySet()) {
            int from = Math.max(0, ranks.first() - first);
            int to = Math.min(machine.getValue(), ranks.end() - first);
            if (from < to) {
                machines.put(machine.getKey(), to - from);
                IntStream.range(from, to).forEach(localRanks::add);
                mostOnOneMachine = Math.max(mostOnOneMachine, machine.getValue());
            }
            first += machine.getValue();
        }
        machines.remove("");
        return new JobPlacement(ranks.size(), ranks.size() < size, machines, localRanks, mostOnOneMachine);
    }
}
