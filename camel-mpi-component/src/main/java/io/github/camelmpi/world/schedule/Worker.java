package io.github.camelmpi.world.schedule;

import io.github.camelmpi.wire.frame.Frame;
import io.github.camelmpi.wire.frame.Packet;
import io.github.camelmpi.wire.frame.RankHardware;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One rank of one job, and the tasks that it holds, in the order in which it runs them. */
public final class Worker {

    /** How much work may wait behind the running task: enough to cover the trip to the host and back. */
    static final long PREFETCH_NANOS = 50_000_000;

    private static final int MOST_TASKS = 16_384;

    final JobWorkers job;
    final int rank;

    /** Its number within the job. */
    final int place;

    final RankHardware hardware;
    final @Nullable String device;

    /** The same for workers that share their devices. */
    final String machine;

    private final String host;
    private final WorldListener events;

    /** The ranks that could run at least one of its prefetched tasks. Mostly it is a queue's own set. */
    @Nullable
    BitSet alternatives;

    long prefetchedAt;
    long heardAt;
    boolean recalling;
    List<String> lastDevices = List.of();
    Frame.@Nullable Progress progress;
    ArrayDeque<ScheduledTask> tasks = new ArrayDeque<>(2);
    private int size;
    private long expectedNanos;
    private long bytes;

    Worker(JobWorkers job, int rank, Frame.Ready ready, WorldListener events) {
        this.job = job;
        this.rank = rank;
        place = rank - job.ranks.first();
        host = ready.host();
        hardware = ready.hardware();
        device = ready.device();
        machine = host + "/" + hardware.batchJob() + "/";
        this.events = events;
    }

    public WorkerId id() {
        return new WorkerId(job.number, rank);
    }

    public String host() {
        return host;
    }

    @Override
    public String toString() {
        return "rank " + rank + " (" + host + ")";
    }

    void send(Frame frame) {
        job.link.send(rank, frame);
    }

    /** In tasks. */
    int size() {
        return size;
    }

    /** The attempt that it is running. */
    TaskState.Assigned running() {
        return tasks.element().assigned();
    }

    /** The state of a task that it is sent. Those of one frame share theirs. */
    TaskState.Assigned assignedAt(long now, long expected, @Nullable GroupAttempt group) {
        return group == null
                        && !tasks.isEmpty()
                        && tasks.getLast().state instanceof TaskState.Assigned last
                        && last.group() == null
                        && last.sentAt() == now
                        && last.expectedNanos() == expected
                ? last
                : new TaskState.Assigned(this, now, expected, group);
    }

    /** That of its last task, since none is sent to wait behind a less urgent one. */
    int lowestPriority() {
        return tasks.getLast().definition.priority();
    }

    /** A record for each task. */
    Collection<ScheduledTask> singles() {
        if (tasks.size() < size) {
            ArrayDeque<ScheduledTask> singles = new ArrayDeque<>(size);
            tasks.forEach(task -> task.splitInto(singles::add));
            tasks = singles;
        }
        return tasks;
    }

    void addAlternatives(BitSet ranks) {
        if (alternatives == null || alternatives.equals(ranks)) {
            alternatives = ranks;
        } else {
            alternatives = (BitSet) alternatives.clone();
            alternatives.or(ranks);
        }
    }

    /** Whether half of its room is free. Filling it sooner would only cost more frames. */
    boolean isRunningLow() {
        return expectedNanos - running().expectedNanos() < PREFETCH_NANOS / 2;
    }

    /** How many of this record's tasks it should prefetch. */
    int roomFor(ScheduledTask task) {
        long nanos = PREFETCH_NANOS - (expectedNanos - running().expectedNanos());
        if (recalling
                || nanos <= 0
                || !task.maySharePrefetch()
                || task.definition.priority() > lowestPriority()
                || !tasks.element().maySharePrefetch()) {
            return 0;
        }
        long inTime = (nanos - 1) / task.definition.duration().expectedNanos() + 1;
        int count = (int) Math.min(inTime, Math.min(task.count, MOST_TASKS - size));
        while (count > 0 && bytes + task.bytes(count) >= Packet.BATCH_BYTES) {
            count /= 2;
        }
        return count;
    }

    void add(ScheduledTask task) {
        tasks.add(task);
        size += task.count;
        expectedNanos += task.count * task.assigned().expectedNanos();
        bytes += task.bytes(task.count);
        if (tasks.size() == 1) {
            startFirst();
        }
    }

    /** The record that an answer must be for, since a rank answers in order. */
    ScheduledTask expect(long id) {
        ScheduledTask first = tasks.peek();
        if (first == null || first.id != id) {
            throw new IllegalStateException(this + " answered for task id=" + id + ", which it was not running");
        }
        return first;
    }

    /** Removes the first task, and returns a record for it alone. */
    ScheduledTask removeFirst() {
        ScheduledTask first = stopFirst(1);
        ScheduledTask removed = first.count > 1 ? first.splitOff(1) : tasks.remove();
        startFirst();
        return removed;
    }

    /** Removes the first tasks of its first record, which has more. */
    void dropFirst(int count) {
        stopFirst(count).drop(count);
        startFirst();
    }

    /** Removes the tasks that match, and returns a record for each. */
    List<ScheduledTask> remove(Predicate<ScheduledTask> which) {
        List<ScheduledTask> removed = singles().stream().filter(which).toList();
        boolean firstLeaves = !tasks.isEmpty() && which.test(tasks.element());
        if (firstLeaves) {
            events.stopped(tasks.element(), this);
        }
        tasks.removeIf(which);
        removed.forEach(task -> unload(task, 1));
        if (firstLeaves) {
            startFirst();
        }
        return removed;
    }

    private void startFirst() {
        if (!tasks.isEmpty()) {
            events.started(tasks.element(), this);
        }
    }

    private ScheduledTask stopFirst(int count) {
        ScheduledTask first = tasks.element();
        events.stopped(first, this);
        unload(first, count);
        return first;
    }

    private void unload(ScheduledTask task, int count) {
        size -= count;
        expectedNanos -= count * task.assigned().expectedNanos();
        bytes -= task.bytes(count);
    }
}
