package io.github.camelmpi.wire.frame;

import io.github.camelmpi.wire.ByteReader;
import io.github.camelmpi.wire.Slice;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.AbstractList;
import java.util.RandomAccess;

/** The results of a frame, each decoded when it is asked for, so that many small ones take no objects while they wait. */
public final class EncodedResults extends AbstractList<Result> implements RandomAccess {

    private static final Result.Status[] STATUSES = Result.Status.values();

    // Where a result's fields are, from its start. Its value and its headers each follow their length.
    private static final int STATUS = Long.BYTES;
    private static final int DURATION = STATUS + 1;
    private static final int VALUE = DURATION + Long.BYTES + Integer.BYTES;

    private final ByteBuffer bytes;

    /** Where each starts, and where the last ends. */
    private final int[] starts;

    /** Checks so many results, and leaves the source behind them. */
    EncodedResults(Slice frame, ByteReader source, int count) {
        bytes = ByteBuffer.wrap(frame.bytes()).order(ByteOrder.LITTLE_ENDIAN);
        starts = new int[count + 1];
        for (int i = 0; i < count; i++) {
            starts[i] = source.position();
            source.getLong();
            source.getEnum(STATUSES);
            source.getLong();
            source.skipSlice();
            source.skipSlice();
        }
        starts[count] = source.position();
    }

    public long id(int index) {
        return bytes.getLong(starts[index]);
    }

    public Result.Status status(int index) {
        return STATUSES[bytes.get(starts[index] + STATUS)];
    }

    public long durationNanos(int index) {
        return bytes.getLong(starts[index] + DURATION);
    }

    /** Those of its value and its headers. */
    public int payloadBytes(int index) {
        return starts[index + 1] - starts[index] - VALUE - Integer.BYTES;
    }

    public Slice value(int index) {
        return new Slice(bytes.array(), starts[index] + VALUE, valueBytes(index));
    }

    public Slice headers(int index) {
        int length = payloadBytes(index) - valueBytes(index);
        return length == 0 ? Slice.EMPTY : new Slice(bytes.array(), starts[index + 1] - length, length);
    }

    private int valueBytes(int index) {
        return bytes.getInt(starts[index] + VALUE - Integer.BYTES);
    }

    @Override
    public Result get(int index) {
        return new Result(id(index), status(index), durationNanos(index), value(index), headers(index));
    }

    @Override
    public int size() {
        return starts.length - 1;
    }
}
