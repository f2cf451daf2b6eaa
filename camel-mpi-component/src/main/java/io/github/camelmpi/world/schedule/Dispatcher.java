package io.github.camelmpi.world.schedule;

import io.github.camelmpi.wire.frame.Assignment;
import io.github.camelmpi.wire.frame.Frame;
import io.github.camelmpi.wire.frame.ResourceGrant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Decides which task goes to which worker.
 *
 * <p>An idle worker always gets the next task. A busy one prefetches short tasks, in one frame each time it reports,
 * which is all the batching there is. What waits behind a slow task is recalled. Queues of one priority take
 * turns, and one that cannot be served yet makes {@link Reservations} against those behind it, so none starves.
 * A group starts only when enough workers of
 * one job are idle, which gives every rank the same order of group work.
 *
 * <p>In a large world most rounds look only at the {@link RoundJobs}, and recall nothing.
 */
final class Dispatcher {

    /** With fewer ranks, every round looks at all of them. */
    private static final int MANY_RANKS = 256;

    /** With more, a round does so once in this time for each rank, which keeps that to a few percent of the thread. */
    private static final long FULL_ROUND_NANOS = 4_000;

    /** In the order in which they joined, which is the order in which they get work. */
    final List<JobWorkers> jobs = new ArrayList<>();

    /** Those that have tasks, by priority and then in the order of their turns. */
    final List<ReadyQueue> queues = new ArrayList<>();

    final Quarantines quarantines = new Quarantines();

    private final Recalls recalls = new Recalls();

    /** Those of the jobs that the present round looks at. */
    private final List<JobWorkers> round = new ArrayList<>();

    private final RoundJobs partial = new RoundJobs(jobs, queues);

    private long turns;
    private int ranks;
    private long fullRoundAt;

    /** Whether no task starts. */
    boolean paused;

    /** Whether a task waits for devices in this round, so that none behind it may take any. */
    private boolean devicesReserved;

    void add(JobWorkers job) {
        job.turn = turns++;
        jobs.add(job);
        noteRoom(job);
        ranks += job.ranks.size();
    }

    void remove(JobWorkers job) {
        jobs.remove(job);
        partial.remove(job);
        ranks -= job.ranks.size();
    }

    /** Tasks have left a worker of the job. */
    void noteRoom(JobWorkers job) {
        partial.noteRoom(job);
    }

    /** The queue has been given a task. */
    void activate(ReadyQueue queue) {
        if (!queue.active) {
            queue.active = true;
            takeLastTurn(queue);
        }
    }

    private void takeLastTurn(ReadyQueue queue) {
        int place = queues.size();
        while (place > 0 && queues.get(place - 1).priority < queue.priority) {
            place--;
        }
        queues.add(place, queue);
    }

    /** Returns whether a recall may fall due within milliseconds. */
    boolean dispatch(long now) {
        boolean full = ranks < MANY_RANKS || Math.abs(now - fullRoundAt) >= ranks * FULL_ROUND_NANOS;
        if (full || !queues.isEmpty() || !quarantines.open.isEmpty()) {
            Collection<JobWorkers> some = ranks < MANY_RANKS ? jobs : partial.beginRound();
            round.clear();
            round.addAll(full || !quarantines.open.isEmpty() ? jobs : some);
            round.forEach(JobWorkers::clearReservations);
            if (!paused) {
                serveAll(now);
                if (ranks >= MANY_RANKS) {
                    partial.endRound(round);
                }
            }
        }
        if (full) {
            fullRoundAt = now;
            recalls.send(jobs, paused, now);
        }
        return recalls.areDueSoon();
    }

    private void serveAll(long now) {
        devicesReserved = false;
        for (Quarantine quarantine : quarantines.open) {
            serve(quarantine, now);
        }
        for (JobWorkers job : round) {
            if (job.quarantine != null) {
                job.reserve(job.ranks);
            }
        }
        for (int i = 0, size = queues.size(); i < size; i++) {
            serve(queues.get(i), now);
        }
        for (int i = queues.size() - 1; i >= 0; i--) {
            endTurn(i);
        }
    }

    private void endTurn(int place) {
        ReadyQueue queue = queues.get(place);
        if (queue.size() == 0) {
            queue.active = false;
            queues.remove(place);
        } else if (queue.servedNanos >= Worker.PREFETCH_NANOS) {
            queue.servedNanos = 0;
            takeLastTurn(queues.remove(place));
        }
    }

    /** Starts its suspects, and keeps its rank numbers from all other work. */
    private void serve(Quarantine quarantine, long now) {
        ScheduledTask next = quarantine.next();
        while (next != null && quarantine.job != null && startOnIdleWorkers(next, quarantine.job, now)) {
            next = quarantine.next();
        }
        round.forEach(job -> job.reserve(quarantine.ranks()));
        devicesReserved |= next != null && next.definition.resources().needsDevices();
    }

    private void serve(ReadyQueue queue, long now) {
        ScheduledTask next = queue.peek();
        for (int i = 0; i < round.size() && next != null; i++) {
            while (next != null && startOnIdleWorkers(next, round.get(i), now)) {
                next = queue.peek();
            }
        }
        if (next != null && next.maySharePrefetch()) {
            prefetch(next, now);
            next = queue.peek();
        }
        if (next != null) {
            reserve(next, now);
        }
    }

    private boolean startOnIdleWorkers(ScheduledTask next, JobWorkers job, long now) {
        ReadyQueue queue = next.queue;
        if (!job.hasIdleWorker()) {
            return false;
        }
        BitSet idle = job.idleFor(next);
        if ((next.isGroup() ? idle.cardinality() < next.ranksNeeded() : idle.isEmpty())
                || (devicesReserved && next.definition.resources().needsDevices())) {
            return false;
        }
        if (!next.isGroup()) {
            Worker worker = job.workers.get(idle.nextSetBit(0));
            ScheduledTask task = assign(next, 1, worker, null, now);
            occupy(worker, task, now);
            worker.send(new Frame.Tasks(List.of(task.assignment(task.definition.descriptor(), 0))));
            job.mayPrefetch.set(worker.place, !task.definition.duration().isKnownToBeLong());
            return true;
        }
        GroupAttempt group = Placer.place(next, job, idle);
        if (group != null) {
            queue.runningGroups++;
            queue.servedNanos += Worker.PREFETCH_NANOS;
            start(assign(next, 1, group.members.get(0), group, now), group, now);
        }
        return group != null;
    }

    private static void start(ScheduledTask task, GroupAttempt group, long now) {
        group.members.forEach(member -> occupy(member, task, now));
        List<Integer> ranks = group.runners.stream().map(runner -> runner.rank).toList();
        for (int place = 0; place < ranks.size(); place++) {
            Worker runner = group.runners.get(place);
            ResourceGrant grant = group.grant(place, task.definition.resources());
            if (grant != null) {
                runner.lastDevices =
                        Objects.requireNonNullElse(grant.slots().get(0).devices(), List.of());
            }
            runner.send(new Frame.Tasks(
                    List.of(task.assignment(task.definition.descriptor().inGroup(ranks, grant), place))));
        }
    }

    private static void occupy(Worker worker, ScheduledTask task, long now) {
        worker.add(task);
        worker.alternatives = null;
        worker.heardAt = now;
        worker.job.idle.clear(worker.place);
    }

    /** Shares the queue evenly among the workers that may prefetch. */
    private void prefetch(ScheduledTask next, long now) {
        ReadyQueue queue = next.queue;
        int takers = 0;
        for (JobWorkers job : round) {
            takers += job.available(job.mayPrefetch, next).cardinality();
        }
        for (int i = 0; i < round.size() && queue.size() > 0; i++) {
            JobWorkers job = round.get(i);
            BitSet places = job.available(job.mayPrefetch, next);
            for (int at = places.nextSetBit(0); at >= 0 && queue.size() > 0; at = places.nextSetBit(at + 1), takers--) {
                Worker worker = job.workers.get(at);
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
            worker.addAlternatives(queue.ranks);
            worker.job.backlogged.set(worker.place);
            worker.job.mayPrefetch.clear(worker.place);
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
        task.state = worker.assignedAt(now, expectedNanos, group);
        task.attempt++;
        queue.servedNanos += count * expectedNanos;

        return task;
    }

    /**
     * A single task takes the first rank that comes free in any job. A group needs only one job to make room, and keeps no
     * ranks while it lacks devices.
     */
    private void reserve(ScheduledTask waiting, long now) {
        ReadyQueue queue = waiting.queue;
        boolean needsDevices = waiting.definition.resources().needsDevices();
        // A queue whose own groups are running gets their ranks back, so it leaves the rest to work that is as urgent.
        boolean yields = queue.runningGroups > 0 && queue.priority == queues.get(queues.size() - 1).priority;
        if (needsDevices ? devicesReserved : yields) {
            return;
        }
        for (JobWorkers job : round) {
            if (job.quarantine != null || !job.fits(waiting)) {
                continue;
            }
            if (!waiting.isGroup()) {
                job.reserved.add(waiting, job);
            } else if (waiting.definition.resources().isNone()
                    || Placer.place(waiting, job, job.placesOf(queue)) != null) {
                job.reserved.addGroup(waiting, job, now);
                break;
            }
        }
        devicesReserved |= needsDevices && !yields;
    }
}
