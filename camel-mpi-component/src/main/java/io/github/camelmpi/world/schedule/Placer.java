package io.github.camelmpi.world.schedule;

import static java.util.Objects.requireNonNull;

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

    /** Thousandths in use, by machine and device. They are counted from what runs, so none can be left taken. */
    private final Map<String, Integer> used;

    private Placer(ScheduledTask task, Map<String, Integer> used) {
        this.task = task;
        this.used = new HashMap<>(used);
        resources = task.definition.resources();
    }

    /** An attempt on those of a job's places, on one machine if it fits there; null if it does not fit. */
    static @Nullable GroupAttempt place(ScheduledTask task, JobWorkers job, BitSet places) {
        List<Worker> free = workers(task, job, places);
        if (task.definition.resources().isNone()) {
            List<Worker> first = free.subList(0, task.ranksNeeded());
            return new GroupAttempt(first, first, List.of());
        }
        Map<String, Integer> used =
                task.definition.resources().needsDevices() ? devicesInUse(job.neighbours) : Map.of();
        Collection<List<Worker>> machines = byMachine(free).values();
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

    private static List<Worker> workers(ScheduledTask task, JobWorkers job, BitSet places) {
        return task.queue.membersIn(job.ranks).stream()
                .map(job::worker)
                .filter(worker -> places.get(worker.place))
                .toList();
    }

    private static Map<String, Integer> devicesInUse(List<JobWorkers> jobs) {
        Map<String, Integer> used = new HashMap<>();
        for (JobWorkers job : jobs) {
            for (Worker worker : job.workers) {
                if (worker.size() > 0) {
                    count(worker, used);
                }
            }
        }
        return used;
    }

    /** Adds the devices of the task that the worker runs, unless another member stands for it. */
    private static void count(Worker worker, Map<String, Integer> used) {
        TaskResources resources = worker.tasks.element().definition.resources();
        GroupAttempt group = worker.running().group();
        if (group != null
                && resources.needsDevices()
                && worker.equals(worker.running().worker())) {
            for (int place = 0; place < group.slots.size(); place++) {
                take(
                        group.members.get(place * resources.cpus()),
                        requireNonNull(group.slots.get(place).devices()),
                        resources,
                        used);
            }
        }
    }

    private static void take(Worker worker, List<String> devices, TaskResources resources, Map<String, Integer> used) {
        devices.forEach(
                device -> used.merge(worker.machine + device, resources.deviceShare() / devices.size(), Integer::sum));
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
            take(first, devices, resources, used);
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
        int share = Math.min(resources.deviceShare(), TaskResources.WHOLE_DEVICE);
        Function<String, Integer> load = device -> used.getOrDefault(worker.machine + device, 0);
        return worker.hardware.devices().stream()
                .filter(device -> load.apply(device) + share <= TaskResources.WHOLE_DEVICE)
                .sorted(Comparator.comparing((String device) -> !worker.lastDevices.contains(device))
                        .thenComparing(load))
                .limit(resources.devices())
                .sorted()
                .toList();
    }
}
