package io.github.camelmpi.world.flow;

import io.github.camelmpi.wire.ByteWriter;
import io.github.camelmpi.wire.frame.InputBatch;
import io.github.camelmpi.world.schedule.ReadyQueue;
import io.github.camelmpi.world.schedule.ScheduledTask;
import io.github.camelmpi.world.schedule.TaskDefinition;
import io.github.camelmpi.world.schedule.TaskOwner;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The elements of a scatter between its feeder and the world's loop. Small ones that arrive before the loop next looks
 * share a record, so none waits for others to join it.
 */
public final class InputBatcher {

    private final TaskDefinition definition;
    private final ReadyQueue queue;
    private final TaskOwner owner;
    private final @Nullable String exchangeId;
    private final boolean batching;

    private List<ScheduledTask> tasks = new ArrayList<>();
    private @Nullable InputBatch open;
    private long openIndex;
    private long nextIndex;

    public InputBatcher(TaskDefinition definition, ReadyQueue queue, TaskOwner owner, @Nullable String exchangeId) {
        this.exchangeId = exchangeId;
        this.definition = definition;
        this.queue = queue;
        this.owner = owner;
        batching = !definition.isExclusive() && definition.deadlineNanos() == 0;
    }

    /** Feeder: true if this is the first since {@link #take}, so that the loop must be told. */
    public synchronized boolean add(long index, ByteWriter input) {
        boolean first = open == null && tasks.isEmpty();
        if (batching && InputBatch.suits(input.size())) {
            batchFor(index).add(input.slice());
        } else {
            closeBatch();
            tasks.add(ScheduledTask.onAnyRank(definition, queue, owner, index, input.finish())
                    .forExchange(exchangeId));
        }
        nextIndex = index + 1;
        return first;
    }

    /** Loop. */
    public synchronized List<ScheduledTask> take() {
        closeBatch();
        List<ScheduledTask> taken = tasks;
        tasks = new ArrayList<>();
        return taken;
    }

    /** An element that could not be encoded leaves a gap in the indices, which no batch may span. */
    private InputBatch batchFor(long index) {
        if (open == null || open.isFull() || index != nextIndex) {
            int expectedBytes = open == null ? 0 : open.bytes(0, open.size());
            int expected = open == null ? 0 : open.size();
            closeBatch();
            open = new InputBatch(expected, expectedBytes);
            openIndex = index;
        }
        return open;
    }

    private void closeBatch() {
        if (open != null) {
            tasks.add(ScheduledTask.batch(definition, queue, owner, openIndex, open)
                    .forExchange(exchangeId));
            open = null;
        }
    }
}
