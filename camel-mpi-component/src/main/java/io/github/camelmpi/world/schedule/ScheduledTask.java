package io.github.camelmpi.world.schedule;

import io.github.camelmpi.wire.BufferPool;
import io.github.camelmpi.wire.Slice;
import io.github.camelmpi.wire.frame.Assignment;
import io.github.camelmpi.wire.frame.InputBatch;
import io.github.camelmpi.wire.frame.RankRange;
import io.github.camelmpi.wire.frame.TaskDescriptor;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The host's record of one task, kept until the task has finished. Once it is queued, only the scheduler changes it.
 *
 * <p>To save memory and time, consecutive small tasks of a scatter share one record for as long as they fare alike. Its
 * id and index are then those of the first, and the others' follow. It is split when they go to different workers, or
 * when one fails, is recalled, cancelled or lost.
 */
public final class ScheduledTask {

    final TaskDefinition definition;
    final ReadyQueue queue;
    final TaskOwner owner;

    /** For work on all ranks of its queue or of a job, the input of each. */
    final @Nullable List<Slice> inputPerRank;

    private final Slice input;
    private final @Nullable InputBatch batch;
    private int offsetInBatch;

    /** Given when it is queued, and kept for life. */
    long id;

    long index;
    int count = 1;
    TaskState state = TaskState.CREATED;
    int attempt;

    /** That of the exchange whose work it is. The caller's thread encodes it, since the world's is the busiest. */
    Slice exchangeId = Slice.EMPTY;

    /** When its deadline is, if it has one, and whether that has ended it. */
    long dueAt;

    boolean overdue;

    /** Attempts that threw or timed out. */
    int failures;

    /** Lost jobs for which it was a suspect. */
    int crashes;

    /** Whether those crashes have earned it a worker to itself, so that the next one tells if it is the cause. */
    boolean isolated;

    /** Where it runs while it is suspected of them. */
    @Nullable
    Quarantine quarantine;

    private ScheduledTask(
            TaskDefinition definition,
            ReadyQueue queue,
            TaskOwner owner,
            long index,
            Slice input,
            @Nullable List<Slice> inputPerRank,
            @Nullable InputBatch batch) {
        this.definition = definition;
        this.queue = queue;
        this.owner = owner;
        this.index = index;
        this.input = input;
        this.inputPerRank = inputPerRank;
        this.batch = batch;
    }

    /** A task for any rank of the queue, or any {@code ranksPerTask} of them. */
    public static ScheduledTask onAnyRank(
            TaskDefinition definition, ReadyQueue queue, TaskOwner owner, long index, Slice input) {
        return new ScheduledTask(definition, queue, owner, index, input, null, null);
    }

    /** A task for all ranks of the queue together, with an input for each. */
    public static ScheduledTask onAllRanks(
            TaskDefinition definition, ReadyQueue queue, TaskOwner owner, List<Slice> inputs) {
        return new ScheduledTask(definition, queue, owner, 0, Slice.EMPTY, inputs, null);
    }

    /** A task for each input, each for any rank of the queue. The definition must not be exclusive. */
    public static ScheduledTask batch(
            TaskDefinition definition, ReadyQueue queue, TaskOwner owner, long firstIndex, InputBatch inputs) {
        ScheduledTask tasks = new ScheduledTask(definition, queue, owner, firstIndex, Slice.EMPTY, null, inputs);
        tasks.count = inputs.size();
        return tasks;
    }

    /** Names the exchange whose work it is, before it is queued. */
    public ScheduledTask forExchange(@Nullable String exchange) {
        exchangeId = exchange == null ? Slice.EMPTY : Slice.of(exchange.getBytes(StandardCharsets.UTF_8));
        return this;
    }

    /** The element's place in a scatter, else 0. */
    public long index() {
        return index;
    }

    public TaskDefinition definition() {
        return definition;
    }

    /** The memory that its first task holds, roughly. */
    public int bytes() {
        return (int) bytes(1);
    }

    public long bytes(int firstTasks) {
        int inputs = batch == null ? input.length() : batch.bytes(offsetInBatch, firstTasks);
        return inputs + (long) firstTasks * definition.descriptor().headers().length();
    }

    void releaseInput() {
        BufferPool.release(input);
    }

    boolean isGroup() {
        return inputPerRank != null
                || definition.ranksPerTask() > 1
                || !definition.resources().isNone();
    }

    int ranksNeeded() {
        return inputPerRank == null ? definition.ranksHeld() : inputPerRank.size();
    }

    /** Whether a job of these ranks has enough of those that it may run on. */
    boolean fits(RankRange job) {
        if (queue.covers(job)) {
            return ranksNeeded() <= job.size();
        }
        int rank = job.first() - 1;
        for (int found = 0; found < ranksNeeded(); found++) {
            rank = queue.ranks.nextSetBit(rank + 1);
            if (!job.contains(rank)) {
                return false;
            }
        }
        return true;
    }

    /** Whether it may wait on a worker behind another task, and have others wait behind it. */
    boolean maySharePrefetch() {
        return !isolated
                && inputPerRank == null
                && !definition.isExclusive()
                && definition.duration().isShort();
    }

    /** Its present attempt. A worker must hold it. */
    TaskState.Assigned assigned() {
        return ((TaskState.Held) state).assigned();
    }

    /** The worker that messages name for it: that of its present or last attempt. */
    @Nullable
    Worker worker() {
        if (state instanceof TaskState.Stuck stuck) {
            return stuck.worker();
        }
        return state instanceof TaskState.Queued queued
                ? queued.lastWorker()
                : assigned().worker();
    }

    /** Its present attempt as the member at that place gets it. */
    Assignment assignment(TaskDescriptor descriptor, int place) {
        Slice inputs = inputPerRank != null
                ? inputPerRank.get(place)
                : batch != null ? batch.inputs(offsetInBatch, count) : input;
        return new Assignment(id, attempt, descriptor, count, inputs, exchangeId);
    }

    /** Gives a record of their own to its first tasks, which are fewer than all. */
    ScheduledTask splitOff(int firstTasks) {
        ScheduledTask front = new ScheduledTask(definition, queue, owner, index, input, null, batch);
        front.offsetInBatch = offsetInBatch;
        front.id = id;
        front.exchangeId = exchangeId;
        front.count = firstTasks;
        front.state = state;
        front.attempt = attempt;
        drop(firstTasks);
        return front;
    }

    /** Forgets its first tasks, which are fewer than all. */
    void drop(int firstTasks) {
        offsetInBatch += firstTasks;
        id += firstTasks;
        index += firstTasks;
        count -= firstTasks;
    }

    /** Passes on a record for each task, in order. This one is the last. */
    void splitInto(Consumer<ScheduledTask> singles) {
        while (count > 1) {
            singles.accept(splitOff(1));
        }
        singles.accept(this);
    }
}
