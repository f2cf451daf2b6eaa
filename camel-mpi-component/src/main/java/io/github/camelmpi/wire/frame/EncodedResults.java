package io.github.camelmpi.wire.frame;

import io.github.camelmpi.wire.ByteReader;
import io.github.camelmpi.wire.ByteWriter;
import io.github.camelmpi.wire.MalformedDataException;
import io.github.camelmpi.wire.Slice;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.AbstractList;
import java.util.RandomAccess;

/**
 * The results of a frame, each decoded when it is asked for, so that many small ones take no objects while they wait.
 *
 * <p>A result is its status, id and duration, and its value and headers behind their lengths. That is 25 bytes of the host's
 * heap around what may be one number, so a quick and small success has a short form of 6: {@code SHORT}, two bytes
 * each for its id less the frame's first and for its duration, and one for the length of its value.
 */
public final class EncodedResults extends AbstractList<Result> implements RandomAccess {

    private static final Result.Status[] STATUSES = Result.Status.values();
    private static final byte SHORT = -1;

    // Where a result's fields are, from its start.
    private static final int ID = 1;
    private static final int DURATION = ID + Long.BYTES;
    private static final int VALUE = DURATION + Long.BYTES + Integer.BYTES;
    private static final int SHORT_DURATION = ID + Character.BYTES;
    private static final int SHORT_VALUE = SHORT_DURATION + Character.BYTES + 1;

    private final ByteBuffer bytes;
    private final long firstId;

    /** Where each starts, and where the last ends. */
    private final int[] starts;

    /** Checks the results, and leaves the source behind them. */
    EncodedResults(Slice frame, ByteReader source) {
        bytes = ByteBuffer.wrap(frame.bytes()).order(ByteOrder.LITTLE_ENDIAN);
        firstId = source.getLong();
        int count = source.getCount(SHORT_VALUE);
        starts = new int[count + 1];
        for (int i = 0; i < count; i++) {
            starts[i] = source.position();
            byte status = source.getByte();
            if (status == SHORT) {
                source.skip(2 * Character.BYTES);
                source.skip(Byte.toUnsignedInt(source.getByte()));
            } else if (status >= 0 && status < STATUSES.length) {
                source.skip(2 * Long.BYTES);
                source.skip(source.getCount(1));
                source.skip(source.getCount(1));
            } else {
                throw new MalformedDataException("unknown tag " + status);
            }
        }
        starts[count] = source.position();
    }

    /** Writes a result in the short form, and tells whether it has one. */
    static boolean writeShort(Result result, long firstId, ByteWriter sink) {
        long id = result.id() - firstId;
        Slice value = result.value();
        if (result.status() != Result.Status.RETURNED
                || (id | result.durationNanos()) >>> Character.SIZE != 0
                || value.length() >>> Byte.SIZE != 0
                || result.headers().length() != 0) {
            return false;
        }
        sink.putByte(SHORT)
                .putInt((int) (id | result.durationNanos() << Character.SIZE))
                .putByte(value.length())
                .put(value.bytes(), value.offset(), value.length());
        return true;
    }

    private boolean isShort(int index) {
        return bytes.get(starts[index]) == SHORT;
    }

    public long id(int index) {
        return isShort(index) ? firstId + bytes.getChar(starts[index] + ID) : bytes.getLong(starts[index] + ID);
    }

    public Result.Status status(int index) {
        return isShort(index) ? Result.Status.RETURNED : STATUSES[bytes.get(starts[index])];
    }

    public long durationNanos(int index) {
        return isShort(index) ? bytes.getChar(starts[index] + SHORT_DURATION) : bytes.getLong(starts[index] + DURATION);
    }

    /** Those of its value and its headers. */
    public int payloadBytes(int index) {
        return starts[index + 1] - starts[index] - (isShort(index) ? SHORT_VALUE : VALUE + Integer.BYTES);
    }

    public Slice value(int index) {
        return new Slice(bytes.array(), valueStart(index), valueBytes(index));
    }

    /** Sets a reader to that result's value, and returns it. */
    public ByteReader moveToValue(int index, ByteReader reader) {
        return reader.moveTo(bytes.array(), valueStart(index), valueBytes(index));
    }

    public Slice headers(int index) {
        int length = payloadBytes(index) - valueBytes(index);
        return length == 0 ? Slice.EMPTY : new Slice(bytes.array(), starts[index + 1] - length, length);
    }

    private int valueStart(int index) {
        return starts[index] + (isShort(index) ? SHORT_VALUE : VALUE);
    }

    private int valueBytes(int index) {
        return isShort(index) ? payloadBytes(index) : bytes.getInt(starts[index] + VALUE - Integer.BYTES);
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
