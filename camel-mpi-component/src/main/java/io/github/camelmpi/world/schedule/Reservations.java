package io.github.camelmpi.world.schedule;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;

/**
 * The ranks of one job that are kept for waiting work, in the present round of dispatching.
 *
 * <p>A group must wait anyway while tasks that were running when it began to wait still hold ranks that it needs. For so
 * long its free ranks are backfilled, with any task that is not known to take longer. Once those first tasks have ended,
 * nothing more starts there, so backfilling delays a group by one task at most.
 */
final class Reservations {
    /** A task as short as this may always backfill. */
    private static final long LEAST_GAP_NANOS = 100_000_000;

    final BitSet places = new BitSet();

    /** Those of them that a group needs. */
    final BitSet forGroups = new BitSet();

    /** Those of these that may be backfilled. */
    final BitSet backfill = new BitSet();

    boolean hasGroup;

    private long gapNanos;

    /** The highest among the waiting work. */
    int priority;

    void clear() {
        places.clear();
        forGroups.clear();
        backfill.clear();
        hasGroup = false;
        gapNanos = Long.MAX_VALUE;
        priority = Integer.MIN_VALUE;
    }

    void add(ScheduledTask waiting, JobWorkers job) {
        places.or(job.placesOf(waiting.queue));
        priority = Math.max(priority, waiting.definition.priority());
    }

    void addGroup(ScheduledTask waiting, JobWorkers job, long now) {
        BitSet wanted = job.placesOf(waiting.queue);
        BitSet fresh = (BitSet) wanted.clone();
        fresh.andNot(places);
        hasGroup = true;
        forGroups.or(job.available(wanted));
        long gap = gapBefore(waiting, job, now);
        if (gap > 0) {
            backfill.or(fresh);
            gapNanos = Math.min(gapNanos, gap);
        } else {
            backfill.andNot(wanted);
        }
        add(waiting, job);
    }

    /** A task of unknown length may, unless more urgent work waits. */
    boolean mayBackfill(ScheduledTask task) {
        long requested = task.definition.timeRequestNanos();
        long least = requested > 0 ? requested : task.definition.duration().leastNanos();
        return !backfill.isEmpty() && (least < 0 ? task.definition.priority() >= priority : least <= gapNanos);
    }

    /** How long the group is likely to wait for those first tasks; 0 if it no longer waits for them. */
    private static long gapBefore(ScheduledTask waiting, JobWorkers job, long now) {
        long since = waiting.queue.waitingSince(now);
        List<Long> ends = new ArrayList<>();
        for (Worker worker : job.workers) {
            if (waiting.queue.ranks.get(worker.rank)) {
                ends.add(worker.size() > 0 && worker.running().sentAt() <= since ? timeLeft(worker, now) : 0);
            }
        }
        Collections.sort(ends);
        return ends.get(waiting.ranksNeeded() - 1);
    }

    /** A task that has outrun its estimate is taken to need half as long again. */
    private static long timeLeft(Worker worker, long now) {
        long ran = now - worker.heardAt;
        long expected = Math.max(
                worker.running().expectedNanos(),
                worker.tasks.element().definition.timeRequestNanos());
        return Math.max(LEAST_GAP_NANOS, Math.max(expected - ran, ran / 2));
    }
}
