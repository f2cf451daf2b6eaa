package io.github.camelmpi.world.schedule;

import io.github.camelmpi.wire.Slice;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Holds what tasks ask for against the machines of the jobs that take tasks. */
public final class Capacity {
    /** The prefix of the tasks that do the endpoints' own chores. */
    private static final String INTERNAL = "camel-mpi.";

    private final List<JobWorkers> jobs;
    private final Set<TaskResources> requests = new HashSet<>();
    private @Nullable TaskDefinition lastNoted;
    private boolean hasNewRequest;

    Capacity(List<JobWorkers> jobs) {
        this.jobs = jobs;
    }

    @SuppressWarnings("ReferenceEquality") // identity is the cheap test that catches nearly every repeat
    void noteRequest(ScheduledTask task) {
        TaskDefinition definition = task.definition;
        if (definition != lastNoted
                && task.inputPerRank == null
                && !definition.name().startsWith(INTERNAL)) {
            lastNoted = definition;
            hasNewRequest |= requests.add(definition.resources());
        }
    }

    /** How many such tasks can run at once. */
    public int of(TaskDefinition definition, ReadyQueue queue) {
        return Placer.capacity(
                ScheduledTask.onAnyRank(definition, queue, (task, completion) -> {}, 0, Slice.EMPTY), working());
    }

    /** Why no job can ever start these tasks, if that is because of the resources that they ask for. */
    public Optional<String> misfit(Backlog backlog) {
        TaskResources resources = backlog.first.definition.resources();
        List<JobWorkers> working = working();
        if (resources.isNone()
                || working.isEmpty()
                || working.stream().anyMatch(job -> Placer.capacity(backlog.first, List.of(job)) > 0)) {
            return Optional.empty();
        }
        List<List<Worker>> machines = working.stream()
                .flatMap(job -> Placer.byMachine(job.workers).values().stream())
                .toList();
        return Optional.of("task " + backlog.task() + " can never start with " + resources
                + ": on one machine, a job has at most "
                + machines.stream().mapToInt(List::size).max().orElseThrow() + " ranks and "
                + machines.stream()
                        .mapToInt(machine -> machine.get(0).hardware.devices().size())
                        .max()
                        .orElseThrow() + " devices");
    }

    /** A notice of devices that no task so far can put to use, once for each new kind of request. */
    public Optional<String> takeUnusedDevices() {
        if (!hasNewRequest) {
            return Optional.empty();
        }
        hasNewRequest = false;
        for (List<Worker> machine : Placer.byMachine(
                        working().stream().flatMap(job -> job.workers.stream()).toList())
                .values()) {
            int devices = machine.get(0).hardware.devices().size();
            int used = requests.stream()
                    .mapToInt(request -> devicesUsed(request, machine.size(), devices))
                    .max()
                    .orElseThrow();
            if (used > 0 && used < devices) {
                return Optional.of((devices - used) + " of the " + devices + " devices of "
                        + machine.get(0).host() + " stay unused, as the tasks that fit on its " + machine.size()
                        + " ranks take only " + used + "; change ranks, cpusPerTask or gpusPerTask");
            }
        }
        return Optional.empty();
    }

    private static int devicesUsed(TaskResources request, int ranks, int devices) {
        int each = request.deviceShare() < 0 ? Math.max(1, request.cpus()) : request.devices();
        return Math.min(devices, request.slotsAmong(ranks, devices) * each);
    }

    private List<JobWorkers> working() {
        return jobs.stream()
                .filter(job -> job.quarantine == null && !job.draining)
                .toList();
    }
}
