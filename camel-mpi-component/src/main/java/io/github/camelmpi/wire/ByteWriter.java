package io.github.camelmpi.wire;

import io.github.camelmpi.api.PayloadException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A growing array of little-endian values that refuses to pass its limit. */
public final class ByteWriter {

    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final long limit;
    private final boolean pooled;
    private byte[] bytes;
    private int room;
    private int size;

    public ByteWriter(int capacity, long limit) {
        this(capacity, limit, false);
    }

    /** @param pooled whether it grows into the arrays of the {@link BufferPool} */
    public ByteWriter(int capacity, long limit, boolean pooled) {
        this.limit = limit;
        this.pooled = pooled;
        room = (int) Math.min(capacity, limit);
        bytes = new byte[room];
    }

    /** Starts again in the same array. */
    public ByteWriter clear() {
        size = 0;
        return this;
    }

    public ByteWriter putByte(int value) {
        int at = claim(1);
        bytes[at] = (byte) value;
        return this;
    }

    public ByteWriter putInt(int value) {
        int at = claim(Integer.BYTES);
        INT.set(bytes, at, value);
        return this;
    }

    public ByteWriter putLong(long value) {
        int at = claim(Long.BYTES);
        LONG.set(bytes, at, value);
        return this;
    }

    public ByteWriter put(byte[] source, int offset, int length) {
        int at = claim(length);
        System.arraycopy(source, offset, bytes, at, length);
        return this;
    }

    /** Writes a length, then the bytes. */
    public ByteWriter putBytes(byte[] source) {
        return putInt(source.length).put(source, 0, source.length);
    }

    public ByteWriter putString(String text) {
        return putBytes(text.getBytes(StandardCharsets.UTF_8));
    }

    /** Writes a count, and returns the room for that many elements. */
    public ByteBuffer putArray(int count, int width) {
        putInt(count);
        int at = claim((long) count * width);
        return ByteBuffer.wrap(bytes, at, count * width).order(ByteOrder.LITTLE_ENDIAN);
    }

    public int size() {
        return size;
    }

    /** What was written, without a copy; only good while nothing more is written. */
    public Slice slice() {
        return new Slice(bytes, 0, size);
    }

    public byte[] toArray() {
        return size == bytes.length ? bytes : Arrays.copyOf(bytes, size);
    }

    /** What was written, to be kept: a copy, unless it nearly fills the array. The writer keeps no large array. */
    public Slice finish() {
        boolean fills = bytes.length - size <= size / 4;
        Slice written = fills ? slice() : slice().copy();
        if (!fills && bytes.length < BufferPool.LARGE_BYTES) {
            return written;
        }
        bytes = Slice.EMPTY.bytes();
        room = 0;
        size = 0;
        return written;
    }

    private int claim(long count) {
        long needed = size + count;
        if (needed > room) {
            grow(needed);
        }
        int at = size;
        size = (int) needed;
        return at;
    }

    private void grow(long needed) {
        if (needed > limit) {
            throw new PayloadException("the payload takes at least " + needed + " bytes, above the limit of " + limit
                    + " (maxPayloadBytes)");
        }
        // One large array gets little more than its size.
        room = (int) Math.min(limit, Math.max(needed, 2L * room));
        byte[] larger = pooled ? BufferPool.take(room) : new byte[room];
        System.arraycopy(bytes, 0, larger, 0, size);
        bytes = larger;
        room = (int) Math.min(limit, bytes.length);
    }
}
