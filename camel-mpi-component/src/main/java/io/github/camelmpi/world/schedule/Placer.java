package io.github.camelmpi.world.schedule;

import io.github.camelmpi.wire.frame.ResourceGrant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the workers and devices for one attempt at a task that has its workers to itself. */
final class Placer {
    private final ScheduledTask task;
    private final TaskResources resources;
    private final List<Worker> members = new ArrayList<>();
    private final List<Worker> runners = new ArrayList<>();
    private final List<ResourceGrant.Slot> slots = new ArrayList<>();

    private final DeviceLoads used;

    private Placer(ScheduledTask task, DeviceLoads used) {
        this.task = task;
        this.used = new DeviceLoads(used);
        resources = task.definition.resources();
    }

    /** An attempt on those of a job's places, on one machine if it fits there; null if it does not fit. */
    static @Nullable GroupAttempt place(ScheduledTask task, JobWorkers job, BitSet places) {
        TaskResources resources = task.definition.resources();
        if (resources.isNone()) {
            List<Worker> first = workers(task, job, places).subList(0, task.ranksNeeded());
            return new GroupAttempt(first, first, List.of());
        }
        DeviceLoads used = DeviceLoads.of(resources.needsDevices() ? job.neighbours : List.of());
        BitSet useful = resources.needsDevices() ? besideFreeDevices(job, places, resources, used) : places;
        Collection<List<Worker>> machines =
                byMachine(workers(task, job, useful)).values();
        for (List<Worker> machine : machines) {
            GroupAttempt onOne = new Placer(task, used).fill(List.of(machine));
            if (onOne != null) {
                return onOne;
            }
        }
        return new Placer(task, used).fill(machines);
    }

    /** How many such tasks the jobs could run at once, if they ran nothing else. */
    static int capacity(ScheduledTask task, List<JobWorkers> jobs) {
        TaskResources resources = task.definition.resources();
        Map<String, Integer> taken = new HashMap<>();
        int tasks = 0;
        for (JobWorkers job : jobs) {
            int slots = 0;
            for (List<Worker> machine :
                    byMachine(workers(task, job, job.placesOf(task.queue))).values()) {
                Worker first = machine.get(0);
                int devices = first.hardware.devices().size();
                int left = resources.slotsAmong(Integer.MAX_VALUE, devices) - taken.getOrDefault(first.machine, 0);
                int here = Math.min(left, resources.slotsAmong(machine.size(), devices));
                taken.merge(first.machine, here, Integer::sum);
                slots += here;
            }
            tasks += slots / (task.inputPerRank == null ? task.definition.slots() : task.ranksNeeded());
        }
        return tasks;
    }

    static Map<String, List<Worker>> byMachine(List<Worker> workers) {
        return workers.stream()
                .collect(Collectors.groupingBy(worker -> worker.machine, LinkedHashMap::new, Collectors.toList()));
    }

    /** Most of a machine's ranks may idle while its devices are taken, and then none of them needs a look. */
    private static BitSet besideFreeDevices(JobWorkers job, BitSet places, TaskResources resources, DeviceLoads used) {
        BitSet useful = new BitSet();
        job.machines.forEach((name, machine) -> {
            for (String device : machine.devices()) {
                if (used.hasRoom(name, device, resources)) {
                    useful.or(machine.places());
                    return;
                }
            }
        });
        useful.and(places);
        return useful;
    }

    private static List<Worker> workers(ScheduledTask task, JobWorkers job, BitSet places) {
        if (task.queue.covers(job.ranks)) {
            return places.stream().mapToObj(job.workers::get).toList();
        }
        return task.queue.membersIn(job.ranks).stream()
                .map(job::worker)
                .filter(worker -> places.get(worker.place))
                .toList();
    }

    private @Nullable GroupAttempt fill(Collection<List<Worker>> machines) {
        for (List<Worker> machine : machines) {
            for (int from = 0; from + resources.cpus() <= machine.size(); from += resources.cpus()) {
                if (!addSlot(machine.subList(from, from + resources.cpus()))) {
                    break;
                }
                if (slots.size() == task.definition.slots()) {
                    return new GroupAttempt(members, resources.mpiRanks() > 0 ? runners.subList(0, 1) : runners, slots);
                }
            }
        }
        return null;
    }

    private boolean addSlot(List<Worker> workers) {
        Worker first = workers.get(0);
        List<String> devices = resources.deviceShare() < 0
                ? workers.stream()
                        .map(worker -> worker.device)
                        .filter(Objects::nonNull)
                        .distinct()
                        .toList()
                : freeDevices(first);
        if (resources.needsDevices()) {
            if (devices.size() < resources.devices()) {
                return false;
            }
            used.take(first.machine, devices, resources);
        }
        members.addAll(workers);
        runners.add(first);
        boolean told = resources.deviceShare() >= 0 || !devices.isEmpty();
        slots.add(new ResourceGrant.Slot(
                first.host(),
                first.hardware.node(),
                workers.stream().map(worker -> worker.hardware.core()).toList(),
                told ? devices : null));
        return true;
    }

    /** The least used. Those that the worker last had come first, so that a persistent program can stay as it is. */
    private List<String> freeDevices(Worker worker) {
        Function<String, Integer> load = device -> used.load(worker.machine, device);
        return worker.hardware.devices().stream()
                .filter(device -> used.hasRoom(worker.machine, device, resources))
                .sorted(Comparator.comparing((String device) -> !worker.lastDevices.contains(device))
                        .thenComparing(load))
                .limit(resources.devices())
                .sorted()
                .toList();
    }
}
