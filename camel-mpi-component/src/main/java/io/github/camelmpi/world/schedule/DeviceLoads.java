package io.github.camelmpi.world.schedule;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Thousandths in use, by machine and device. They are counted from what runs, so none can be left taken. */
final class DeviceLoads {

    private final @Nullable DeviceLoads base;
    private final Map<String, Map<String, Integer>> byMachine = new HashMap<>();

    /** @param base is added to, and stays as it is */
    DeviceLoads(@Nullable DeviceLoads base) {
        this.base = base;
    }

    static DeviceLoads of(List<JobWorkers> jobs) {
        DeviceLoads loads = new DeviceLoads(null);
        for (JobWorkers job : jobs) {
            for (int place = job.idle.nextClearBit(0);
                    place < job.ranks.size();
                    place = job.idle.nextClearBit(place + 1)) {
                loads.count(job.workers.get(place));
            }
        }
        return loads;
    }

    /** Adds the devices of the task that the worker runs, unless another member stands for it. */
    private void count(Worker worker) {
        GroupAttempt group = worker.size() == 0 ? null : worker.running().group();
        if (group == null || !worker.equals(worker.running().worker())) {
            return;
        }
        TaskResources resources = worker.tasks.element().definition.resources();
        for (int place = 0; resources.needsDevices() && place < group.slots.size(); place++) {
            take(
                    group.members.get(place * resources.cpus()).machine,
                    requireNonNull(group.slots.get(place).devices()),
                    resources);
        }
    }

    void take(String machine, List<String> devices, TaskResources resources) {
        Map<String, Integer> loads = byMachine.computeIfAbsent(machine, first -> new HashMap<>());
        devices.forEach(device -> loads.merge(device, resources.deviceShare() / devices.size(), Integer::sum));
    }

    int load(String machine, String device) {
        return byMachine.getOrDefault(machine, Map.of()).getOrDefault(device, 0)
                + (base == null ? 0 : base.load(machine, device));
    }

    boolean hasRoom(String machine, String device, TaskResources resources) {
        int share = Math.min(resources.deviceShare(), TaskResources.WHOLE_DEVICE);
        return load(machine, device) + share <= TaskResources.WHOLE_DEVICE;
    }
}
