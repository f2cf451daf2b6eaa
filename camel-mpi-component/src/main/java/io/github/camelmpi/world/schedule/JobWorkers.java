package io.github.camelmpi.world.schedule;

import io.github.camelmpi.wire.frame.Frame;
import io.github.camelmpi.wire.frame.RankRange;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The workers of one job, and the sets by which the dispatcher finds one quickly. These hold places in the job, not
 * numbers in the world, so their size does not depend on the world's.
 */
public final class JobWorkers {

    final int number;
    final RankRange ranks;
    final JobLink link;
    final List<Worker> workers;

    /** What it was launched for, if it runs only suspects. */
    final @Nullable Quarantine quarantine;

    /** The jobs that have some of its rank numbers too. Of the workers with one number, only one runs tasks. */
    final List<JobWorkers> overlapping = new ArrayList<>();

    /** The jobs that have one of its machines, and so may use its devices. It is among them itself. */
    final List<JobWorkers> neighbours = new ArrayList<>();

    /** Its ranks on one machine, and all the devices that any of them has. */
    record Part(BitSet places, Set<String> devices) {}

    final Map<String, Part> machines = new HashMap<>();

    private final BitSet everyPlace = new BitSet();
    final BitSet idle = new BitSet();

    /** Busy ranks that have reported since they last prefetched. */
    final BitSet mayPrefetch = new BitSet();

    /** Ranks with tasks waiting that have not been recalled. */
    final BitSet backlogged = new BitSet();

    final Reservations reserved = new Reservations();

    /** Whether it takes no more tasks. */
    boolean draining;

    /** Its place in the order in which jobs get work. */
    long turn;

    /** Whether it is among the {@link RoundJobs}. */
    boolean listed;

    long answers;
    boolean hasSucceeded;

    private final BitSet selection = new BitSet();
    private long nanosLeft = Long.MAX_VALUE;
    private long lifetimeNanos = Long.MAX_VALUE;

    JobWorkers(
            int number,
            int firstRank,
            List<Frame.Ready> ready,
            @Nullable Quarantine quarantine,
            JobLink link,
            WorldListener events) {
        this.number = number;
        this.link = link;
        this.quarantine = quarantine;
        ranks = new RankRange(firstRank, ready.size());
        workers = IntStream.range(0, ready.size())
                .mapToObj(place -> new Worker(this, firstRank + place, ready.get(place), events))
                .toList();
        for (Worker worker : workers) {
            Part part = machines.computeIfAbsent(worker.machine, first -> new Part(new BitSet(), new HashSet<>()));
            part.places().set(worker.place);
            part.devices().addAll(worker.hardware.devices());
        }
        everyPlace.set(0, ranks.size());
        idle.or(everyPlace);
        neighbours.add(this);
    }

    /** Learns what it shares with a job that joined before. That one drains, if this is its successor. */
    void meet(JobWorkers other) {
        if (other.ranks.overlaps(ranks)) {
            other.overlapping.add(this);
            overlapping.add(other);
            other.draining |= quarantine == null && other.quarantine == null;
        }
        if (!Collections.disjoint(machines.keySet(), other.machines.keySet())) {
            other.neighbours.add(this);
            neighbours.add(other);
        }
    }

    void leave() {
        overlapping.forEach(other -> other.overlapping.remove(this));
        List.copyOf(neighbours).forEach(other -> other.neighbours.remove(this));
    }

    /** The places of a queue's ranks. The set must not be changed. */
    BitSet placesOf(ReadyQueue queue) {
        return queue.covers(ranks) ? everyPlace : queue.ranks.get(ranks.first(), ranks.end());
    }

    /** Keeps those of these ranks that it has from all further work in this round. */
    void reserve(RankRange some) {
        if (some.overlaps(ranks)) {
            reserved.places.set(
                    Math.max(0, some.first() - ranks.first()), Math.min(some.end(), ranks.end()) - ranks.first());
        }
    }

    /** Whether a worker is idle or may prefetch. */
    boolean hasRoom() {
        return !idle.isEmpty() || !mayPrefetch.isEmpty();
    }

    /** Gives it no more tasks, and recalls those that wait there. Its results are still taken. */
    public void drain() {
        draining = true;
    }

    /** Says when its machines will be taken away, and how long it had them for in all. */
    public void limitTime(long nanosLeft, long lifetimeNanos) {
        this.nanosLeft = nanosLeft;
        this.lifetimeNanos = lifetimeNanos;
    }

    public boolean isBusy() {
        return idle.cardinality() < ranks.size();
    }

    public boolean hasIdleWorker() {
        return !idle.isEmpty();
    }

    /** How many attempts have ended on it. */
    public long answers() {
        return answers;
    }

    /** Whether a task has succeeded on it. */
    public boolean hasSucceeded() {
        return hasSucceeded;
    }

    public boolean hasTimeFor(Backlog backlog) {
        return hasTimeFor(backlog.first);
    }

    /** A request binds. Experience counts only in a job's second half, so that a fresh job refuses nothing on a guess. */
    boolean hasTimeFor(ScheduledTask task) {
        long requested = task.definition.timeRequestNanos();
        return nanosLeft
                >= (requested > 0
                        ? requested
                        : Math.min(task.definition.duration().expectedNanos(), lifetimeNanos / 2));
    }

    Worker worker(int rank) {
        return workers.get(rank - ranks.first());
    }

    /** Those of the candidates that may be given work now. The set is good until the next call. */
    BitSet available(BitSet candidates) {
        selection.clear();
        if (!draining) {
            selection.or(candidates);
            selection.andNot(reserved.places);
        }
        return selection;
    }

    /** Those that may be given this task. */
    BitSet available(BitSet candidates, ScheduledTask task) {
        available(candidates).and(placesOf(task.queue));
        if (!hasTimeFor(task)) {
            selection.clear();
        }
        return selection;
    }

    /** The idle ranks on which it may start now. */
    BitSet idleFor(ScheduledTask task) {
        available(idle, task);
        if (reserved.mayBackfill(task) && !draining && hasTimeFor(task)) {
            selection.or(reserved.backfill);
            selection.and(idle);
            selection.and(placesOf(task.queue));
        }
        return selection;
    }

    /** Whether it could run the task once its workers are free. */
    boolean fits(ScheduledTask task) {
        return !draining && task.fits(ranks) && hasTimeFor(task);
    }

    /** Begins a round of dispatching, in which it cannot use the numbers that are busy in another job. */
    void clearReservations() {
        reserved.clear();
        for (JobWorkers other : overlapping) {
            other.workers.stream()
                    .filter(worker -> worker.size() > 0 && ranks.contains(worker.rank))
                    .forEach(worker -> reserved.places.set(worker.rank - ranks.first()));
        }
    }

    /** Tasks have left the worker; {@code ran} if that is because they ran. */
    void unloaded(Worker worker, boolean ran, long now) {
        idle.set(worker.place, worker.size() == 0);
        backlogged.set(worker.place, worker.size() > 1);
        mayPrefetch.set(worker.place, ran && worker.size() > 0);
        if (ran) {
            worker.heardAt = now;
            answers++;
        }
    }
}
