package io.github.camelmpi.wire;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** Reads what a {@link ByteWriter} wrote. Every count is checked against the bytes left before anything is allocated. */
public final class ByteReader {

    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private byte[] bytes;
    private int end;
    private int position;

    public ByteReader(Slice slice) {
        bytes = slice.bytes();
        position = slice.offset();
        end = position + slice.length();
    }

    /** Starts again on other bytes, which spares many small values a reader each. */
    public ByteReader moveTo(byte[] array, int offset, int length) {
        bytes = array;
        position = offset;
        end = offset + length;
        return this;
    }

    public byte getByte() {
        return bytes[advance(1)];
    }

    public int getInt() {
        return (int) INT.get(bytes, advance(Integer.BYTES));
    }

    public long getLong() {
        return (long) LONG.get(bytes, advance(Long.BYTES));
    }

    /** Reads a count of elements that take at least {@code width} bytes each. */
    public int getCount(int width) {
        int count = getInt();
        if (count < 0 || (long) count * width > end - position) {
            throw new MalformedDataException("a count of " + count + " with " + (end - position) + " bytes left");
        }
        return count;
    }

    public Slice getSlice() {
        int length = getCount(1);
        return length == 0 ? Slice.EMPTY : new Slice(bytes, advance(length), length);
    }

    /** Passes so many bytes. */
    public void skip(int count) {
        advance(count);
    }

    /** In the array, not in the slice. */
    public int position() {
        return position;
    }

    public String getString() {
        int length = getCount(1);
        return new String(bytes, advance(length), length, StandardCharsets.UTF_8);
    }

    /** Reads a count, and returns the bytes of that many elements. */
    public ByteBuffer getArray(int width) {
        int length = getCount(width) * width;
        return ByteBuffer.wrap(bytes, advance(length), length).order(ByteOrder.LITTLE_ENDIAN);
    }

    public <E extends Enum<E>> E getEnum(E[] constants) {
        int ordinal = getByte();
        if (ordinal < 0 || ordinal >= constants.length) {
            throw new MalformedDataException("unknown tag " + ordinal);
        }
        return constants[ordinal];
    }

    public void expectEnd() {
        if (position != end) {
            throw new MalformedDataException((end - position) + " bytes after the end");
        }
    }

    private int advance(int count) {
        if (count > end - position) {
            throw new MalformedDataException("it ends " + (count - (end - position)) + " bytes early");
        }
        int at = position;
        position += count;
        return at;
    }
}
