package io.github.camelmpi.world.schedule;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * The jobs that a partial round of dispatching looks at: those that have room, and those in which a group has reserved
 * ranks, since it must do so in the same job every round.
 *
 * <p>Groups leave room that is of no use to them, such as the cores of a machine whose devices are all taken. So once a
 * round has ended with a group waiting, a job is passed over until a task leaves it, or something else is waited for.
 */
final class RoundJobs {

    /** What decides where a task can start. */
    private record Demand(TaskResources resources, int ranks, long timeRequestNanos) {}

    private final List<JobWorkers> all;
    private final List<ReadyQueue> queues;

    /** In the order of {@link #all}. */
    private final NavigableSet<JobWorkers> listed = new TreeSet<>(Comparator.comparingLong(job -> job.turn));

    /** What the queues wait for at the start of the present round, if a group is among it. */
    private Map<ReadyQueue, Demand> demands = Map.of();

    /** What the jobs that are not listed cannot meet. If that is empty, they have no room at all. */
    private Map<ReadyQueue, Demand> unmet = Map.of();

    RoundJobs(List<JobWorkers> all, List<ReadyQueue> queues) {
        this.all = all;
        this.queues = queues;
    }

    /** The job is new, or tasks have left one of its workers. That may free devices or rank numbers of other jobs. */
    void noteRoom(JobWorkers job) {
        list(job);
        if (!unmet.isEmpty()) {
            job.neighbours.forEach(this::list);
            job.overlapping.forEach(this::list);
        }
    }

    void remove(JobWorkers job) {
        listed.remove(job);
        forgetUnmet();
    }

    Collection<JobWorkers> beginRound() {
        demands = demands();
        if (!demands.equals(unmet)) {
            forgetUnmet();
        }
        listed.removeIf(job -> unlistIf(!job.hasRoom(), job));
        return listed;
    }

    /** @param round the jobs that were looked at, which may be more than were listed */
    void endRound(List<JobWorkers> round) {
        if (demands.isEmpty()) {
            return;
        }
        round.stream().filter(job -> job.reserved.hasGroup).forEach(this::list);
        if (demands.equals(demands())) {
            unmet = demands;
            listed.removeIf(job -> unlistIf(true, job));
        }
    }

    private void list(JobWorkers job) {
        if (!job.listed) {
            job.listed = true;
            listed.add(job);
        }
    }

    private static boolean unlistIf(boolean useless, JobWorkers job) {
        job.listed = !useless || job.reserved.hasGroup;
        return !job.listed;
    }

    private void forgetUnmet() {
        if (!unmet.isEmpty()) {
            unmet = Map.of();
            all.forEach(this::list);
        }
    }

    private Map<ReadyQueue, Demand> demands() {
        if (!isGroupNext()) {
            return Map.of();
        }
        Map<ReadyQueue, Demand> waiting = new HashMap<>();
        for (ReadyQueue queue : queues) {
            ScheduledTask next = queue.peek();
            if (next != null) {
                waiting.put(
                        queue,
                        new Demand(
                                next.definition.resources(), next.ranksNeeded(), next.definition.timeRequestNanos()));
            }
        }
        return waiting;
    }

    private boolean isGroupNext() {
        for (ReadyQueue queue : queues) {
            ScheduledTask next = queue.peek();
            if (next != null && next.isGroup()) {
                return true;
            }
        }
        return false;
    }
}
