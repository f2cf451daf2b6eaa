package io.github.camelmpi.wire.frame;

import io.github.camelmpi.wire.ByteWriter;
import io.github.camelmpi.wire.Slice;
import java.util.Arrays;

/** The small inputs of consecutive tasks in one array, each behind its length. It is filled before it is shared. */
public final class InputBatch {

    /** Beside a larger input, a task's own bookkeeping costs little. */
    private static final int LARGEST_INPUT = 512;

    private static final int MOST_INPUTS = 1024;

    private final ByteWriter sink;
    private int[] starts;
    private int size;

    /** With room for so many inputs of so many bytes in all. It grows beyond that. */
    public InputBatch(int inputs, int bytes) {
        sink = new ByteWriter(64 + inputs * Integer.BYTES + bytes, Integer.MAX_VALUE);
        starts = new int[Math.max(8, inputs + 1)];
    }

    public static boolean suits(int inputBytes) {
        return inputBytes <= LARGEST_INPUT;
    }

    public void add(Slice input) {
        if (size + 1 == starts.length) {
            starts = Arrays.copyOf(starts, Math.min(8 * starts.length, MOST_INPUTS + 1));
        }
        sink.putInt(input.length()).put(input.bytes(), input.offset(), input.length());
        starts[++size] = sink.size();
    }

    public boolean isFull() {
        return size == MOST_INPUTS;
    }

    public int size() {
        return size;
    }

    /** The bytes of those inputs, without their lengths. */
    public int bytes(int from, int count) {
        return starts[from + count] - starts[from] - count * Integer.BYTES;
    }

    /** Those inputs, in the form that an {@link Assignment} of so many tasks has. */
    public Slice inputs(int from, int count) {
        int start = starts[from] + (count == 1 ? Integer.BYTES : 0);
        return new Slice(sink.slice().bytes(), start, starts[from + count] - start);
    }
}
