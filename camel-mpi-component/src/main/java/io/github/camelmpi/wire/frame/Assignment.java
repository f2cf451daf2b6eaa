package io.github.camelmpi.wire.frame;

import io.github.camelmpi.wire.ByteReader;
import io.github.camelmpi.wire.Slice;
import java.util.List;

/**
 * One try of one task, with its encoded input. On its way to a rank, it may stand for several {@code tasks} with
 * consecutive ids, whose inputs come from an {@link InputBatch}; a rank reads them as one assignment each.
 *
 * @param exchangeId in UTF-8; empty if it has none
 */
public record Assignment(long id, int attempt, TaskDescriptor descriptor, int tasks, Slice input, Slice exchangeId) {

    public Assignment(long id, int attempt, TaskDescriptor descriptor, Slice input) {
        this(id, attempt, descriptor, 1, input, Slice.EMPTY);
    }

    /** Tells this try from others of the same task whose messages may still be under way. */
    public long runId() {
        return (id << Short.SIZE) | (attempt & 0xFFFF);
    }

    /** Adds an assignment for each task. */
    public void splitInto(List<Assignment> singles) {
        if (tasks == 1) {
            singles.add(this);
            return;
        }
        ByteReader inputs = new ByteReader(input);
        for (int task = 0; task < tasks; task++) {
            singles.add(new Assignment(id + task, attempt, descriptor, 1, inputs.getSlice(), exchangeId));
        }
        inputs.expectEnd();
    }
}
