package io.github.camelmpi.world.schedule;

import io.github.camelmpi.wire.frame.RankRange;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tasks that wait on the host for one set of ranks, in any job. Queues take turns, so none starves another. */
public final class ReadyQueue {

    static final long NEVER = Long.MIN_VALUE;

    /** By their numbers in the world. It never changes, and queues for the same ranks may share it. */
    final BitSet ranks;

    /** The members, if they are consecutive and in order. */
    private final @Nullable RankRange range;

    private final List<Integer> members;
    private final BooleanSupplier paused;

    /** Tasks that came back. A pause does not hold them, since its end may depend on them. */
    private final ArrayDeque<ScheduledTask> returned = new ArrayDeque<>();

    private final ArrayDeque<ScheduledTask> fresh = new ArrayDeque<>();
    private int size;

    /** Whether it is among the queues that take turns. */
    boolean active;

    /** The work that it was given in its present turn. */
    long servedNanos;

    int runningGroups;

    /** That of all its tasks. */
    int priority;

    /** Whether its tasks are the elements of one scatter, whose deadlines all count from the first one's submission. */
    final boolean isScatter;

    long firstSubmittedAt = NEVER;
    private long waitingSince = NEVER;

    public ReadyQueue(List<Integer> members) {
        this.members = members;
        paused = () -> false;
        isScatter = false;
        ranks = new BitSet();
        members.forEach(ranks::set);
        int first = members.get(0);
        boolean consecutive = IntStream.range(0, members.size()).allMatch(place -> members.get(place) == first + place);
        range = consecutive ? new RankRange(first, members.size()) : null;
    }

    /** For the elements of one scatter, on another queue's ranks. While {@code paused} says so, none starts its first attempt. */
    public ReadyQueue(ReadyQueue like, BooleanSupplier paused) {
        this.paused = paused;
        members = like.members;
        ranks = like.ranks;
        range = like.range;
        isScatter = true;
    }

    boolean covers(RankRange job) {
        return range != null && range.contains(job);
    }

    /** Those of the members that a job has, in their order. */
    List<Integer> membersIn(RankRange job) {
        if (range == null || !range.contains(job)) {
            return members.stream().filter(job::contains).toList();
        }
        return members.subList(job.first() - range.first(), job.end() - range.first());
    }

    public List<Integer> members() {
        return members;
    }

    /** In tasks. */
    int size() {
        return size;
    }

    /** When its first task first had to wait for ranks. */
    long waitingSince(long now) {
        waitingSince = waitingSince == NEVER ? now : waitingSince;
        return waitingSince;
    }

    void add(ScheduledTask task) {
        priority = task.definition.priority();
        waitingSince = size == 0 ? NEVER : waitingSince;
        fresh.add(task);
        size += task.count;
    }

    void putBack(ScheduledTask task) {
        returned.addFirst(task);
        size += task.count;
    }

    /** The task to send next. Those that were cancelled while they waited drop out here. */
    @Nullable
    ScheduledTask peek() {
        ArrayDeque<ScheduledTask> tasks = front();
        while (!tasks.isEmpty() && tasks.element().state instanceof TaskState.Finished) {
            size -= tasks.remove().count;
            tasks = front();
        }
        return returned.isEmpty() && paused.getAsBoolean() ? null : tasks.peek();
    }

    /** Removes the first tasks of what {@link #peek} gave. */
    ScheduledTask remove(int count) {
        ArrayDeque<ScheduledTask> tasks = front();
        size -= count;
        waitingSince = NEVER;
        return count < tasks.element().count ? tasks.element().splitOff(count) : tasks.remove();
    }

    /** Removes all, and returns a record for each task that has not finished. */
    List<ScheduledTask> drain() {
        List<ScheduledTask> all = new ArrayList<>();
        records().forEach(task -> task.splitInto(all::add));
        returned.clear();
        fresh.clear();
        size = 0;
        all.removeIf(task -> task.state instanceof TaskState.Finished);
        return all;
    }

    /** Its records, in order. Cancelled ones may still be among them. */
    List<ScheduledTask> records() {
        return Stream.concat(returned.stream(), fresh.stream()).toList();
    }

    private ArrayDeque<ScheduledTask> front() {
        return returned.isEmpty() ? fresh : returned;
    }
}
