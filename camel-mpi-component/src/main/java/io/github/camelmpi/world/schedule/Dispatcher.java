package io.github.camelmpi.world.schedule;

import io.github.camelmpi.wire.frame.Assignment;
import io.github.camelmpi.wire.frame.Frame;
import io.github.camelmpi.wire.frame.RankRange;
import io.github.camelmpi.wire.frame.TaskDescriptor;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides which task goes to which worker.
 *
 * <p>An idle worker always gets the next task. A busy one prefetches short tasks, in one frame each time it reports,
 * which is all the batching there is. What waits behind a slow task is recalled. Queues take turns, and one that cannot
 * be served yet reserves its ranks against those behind it, so none starves. A group starts only when enough workers of
 * one job are idle, which gives every rank the same order of group work.
 */
final class Dispatcher {

    /** How long tasks may wait on a busy worker while another is idle. */
    private static final long RECALL_NANOS = 4_000_000;

    /** How long they may wait on a worker that reports nothing, beyond what was expected. */
    private static final long OVERDUE_NANOS = 100_000_000;

    /** How long they may wait on a worker that reports, but whose tasks have turned out far slower than expected. */
    private static final long MISJUDGED_NANOS = 1_000_000_000;

    /** In the order in which they joined, which is the order in which they get work. */
    final List<JobWorkers> jobs = new ArrayList<>();

    /** Those that have tasks, in the order of their turns. */
    final List<ReadyQueue> queues = new ArrayList<>();

    final Quarantines quarantines = new Quarantines();

    /** The ranks that are idle and not reserved in some job. */
    private final BitSet spare = new BitSet();

    /** The queue has been given a task. */
    void activate(ReadyQueue queue) {
        if (!queue.active) {
            queue.active = true;
            queues.add(queue);
        }
    }

    /** Returns whether a recall may fall due within milliseconds. */
    boolean dispatch(long now) {
        for (JobWorkers job : jobs) {
            job.clearReservations();
        }
        for (Quarantine quarantine : quarantines.open) {
            serve(quarantine, now);
        }
        for (JobWorkers job : jobs) {
            if (job.quarantine != null) {
                job.reserved.set(job.ranks.first(), job.ranks.end());
            }
        }
        for (int i = 0, left = queues.size(); left > 0; left--) {
            ReadyQueue queue = queues.get(i);
            serve(queue, now);
            if (queue.size() == 0) {
                queue.active = false;
                queues.remove(i);
            } else if (queue.servedNanos >= Worker.PREFETCH_NANOS) {
                queue.servedNanos = 0;
                queues.add(queues.remove(i));
            } else {
                i++;
            }
        }
        return recall(now);
    }

    /** Starts its suspects, and keeps its rank numbers from all other work. */
    private void serve(Quarantine quarantine, long now) {
        ScheduledTask next = quarantine.next();
        while (next != null && quarantine.job != null && startOnIdleWorkers(next, quarantine.job, now)) {
            next = quarantine.next();
        }
        RankRange ranks = quarantine.ranks();
        jobs.forEach(job -> job.reserved.set(ranks.first(), ranks.end()));
    }

    private void serve(ReadyQueue queue, long now) {
        ScheduledTask next = queue.peek();
        for (JobWorkers job : jobs) {
            while (next != null && startOnIdleWorkers(next, job, now)) {
                next = queue.peek();
            }
        }
        if (next != null && next.maySharePrefetch()) {
            prefetch(next, now);
            next = queue.peek();
        }
        // A queue whose own groups are running gets whole groups back from them, so it leaves spare ranks to others.
        if (next != null && queue.runningGroups == 0) {
            reserve(next);
        }
    }

    private boolean startOnIdleWorkers(ScheduledTask next, JobWorkers job, long now) {
        ReadyQueue queue = next.queue;
        BitSet idle = job.available(job.idle, next);
        if (idle.cardinality() < next.ranksNeeded()) {
            return false;
        }
        if (!next.isGroup()) {
            Worker worker = job.worker(idle.nextSetBit(0));
            ScheduledTask task = assign(next, 1, worker, null, now);
            start(task, worker, task.assignment(task.definition.descriptor(), 0), now);
            job.mayPrefetch.set(worker.rank);
            return true;
        }
        List<Integer> ranks = queue.members().stream()
                .filter(idle::get)
                .limit(next.ranksNeeded())
                .toList();
        List<Worker> members = ranks.stream().map(job::worker).toList();
        ScheduledTask task = assign(next, 1, members.get(0), new GroupAttempt(members), now);
        queue.runningGroups++;
        queue.servedNanos += Worker.PREFETCH_NANOS;
        TaskDescriptor descriptor = task.definition.descriptor().withMembers(ranks);
        for (int place = 0; place < members.size(); place++) {
            start(task, members.get(place), task.assignment(descriptor, place), now);
        }
        return true;
    }

    private static void start(ScheduledTask task, Worker worker, Assignment assignment, long now) {
        worker.add(task);
        worker.alternatives.clear();
        worker.heardAt = now;
        worker.job.idle.clear(worker.rank);
        worker.send(new Frame.Tasks(List.of(assignment)));
    }

    /** Shares the queue evenly among the workers that may prefetch. */
    private void prefetch(ScheduledTask next, long now) {
        ReadyQueue queue = next.queue;
        int takers = 0;
        for (JobWorkers job : jobs) {
            takers += job.available(job.mayPrefetch, next).cardinality();
        }
        for (JobWorkers job : jobs) {
            BitSet ranks = job.available(job.mayPrefetch, next);
            for (int rank = ranks.nextSetBit(0); rank >= 0; rank = ranks.nextSetBit(rank + 1), takers--) {
                Worker worker = job.worker(rank);
                if (worker.isRunningLow()) {
                    prefetch(queue, worker, (queue.size() + takers - 1) / takers, now);
                }
            }
        }
    }

    private void prefetch(ReadyQueue queue, Worker worker, int share, long now) {
        List<Assignment> assignments = new ArrayList<>();
        int left = share;
        for (ScheduledTask next = queue.peek(); next != null; next = queue.peek()) {
            int count = Math.min(worker.roomFor(next), left);
            if (count == 0) {
                break;
            }
            ScheduledTask task = assign(next, count, worker, null, now);
            worker.add(task);
            assignments.add(task.assignment(task.definition.descriptor(), 0));
            left -= count;
        }
        if (!assignments.isEmpty()) {
            worker.prefetchedAt = now;
            worker.alternatives.or(queue.ranks);
            worker.job.backlogged.set(worker.rank);
            worker.job.mayPrefetch.clear(worker.rank);
            worker.send(new Frame.Tasks(assignments));
        }
    }

    /** Takes the first tasks of the record that is next in its queue or quarantine. */
    private static ScheduledTask assign(
            ScheduledTask next, int count, Worker worker, @Nullable GroupAttempt group, long now) {
        ReadyQueue queue = next.queue;
        ScheduledTask task =
                next.quarantine != null && next.quarantine.waiting.remove(next) ? next : queue.remove(count);
        long expectedNanos = task.definition.duration().expectedNanos();
        task.state = new TaskState.Assigned(worker, now, expectedNanos, group);
        task.attempt++;
        queue.servedNanos += count * expectedNanos;

        return task;
    }

    /** A single task takes the first rank that comes free in any job. A group needs only one job to make room. */
    private void reserve(ScheduledTask waiting) {
        for (JobWorkers job : jobs) {
            if (job.quarantine != null || !job.fits(waiting)) {
                continue;
            }
            if (waiting.isGroup()) {
                job.reservedForGroups.or(job.available(waiting.queue.ranks));
                job.reserved.or(waiting.queue.ranks);
                return;
            }
            job.reserved.or(waiting.queue.ranks);
        }
    }

    private boolean recall(long now) {
        boolean anyIdle = false;
        spare.clear();
        for (JobWorkers job : jobs) {
            anyIdle |= !job.idle.isEmpty();
            spare.or(job.available(job.idle));
        }
        boolean dueSoon = false;
        for (JobWorkers job : jobs) {
            for (int rank = job.backlogged.nextSetBit(0); rank >= 0; rank = job.backlogged.nextSetBit(rank + 1)) {
                Worker worker = job.worker(rank);
                if (!worker.recalling && shouldRecall(worker, now)) {
                    worker.recalling = true;
                    job.backlogged.clear(rank);
                    worker.send(new Frame.Recall());
                }
            }
            dueSoon |= !job.backlogged.isEmpty() && (anyIdle || !job.reservedForGroups.isEmpty());
        }
        return dueSoon;
    }

    private boolean shouldRecall(Worker worker, long now) {
        long expected = worker.running().expectedNanos();
        boolean overdue = now - worker.heardAt > OVERDUE_NANOS + 2 * expected;
        boolean misjudged = now - worker.running().sentAt() > MISJUDGED_NANOS + 2 * expected;
        boolean waitsLong = now - worker.prefetchedAt > RECALL_NANOS || expected > RECALL_NANOS;
        boolean betterElsewhere =
                worker.job.reservedForGroups.get(worker.rank) || worker.alternatives.intersects(spare);
        return worker.job.draining || overdue || misjudged || (waitsLong && betterElsewhere);
    }
}
