package io.github.camelmpi.transport;

import io.github.camelmpi.api.InvalidInputException;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import org.jspecify.annotations.Nullable;

/** What a buffer holds, and the operations that {@link Buffer} lacks because its subclasses each have their own. */
public enum Primitive {
    BYTE(byte.class, Byte.BYTES),
    SHORT(short.class, Short.BYTES),
    INT(int.class, Integer.BYTES),
    LONG(long.class, Long.BYTES),
    FLOAT(float.class, Float.BYTES),
    DOUBLE(double.class, Double.BYTES);

    private static final Primitive[] ALL = values();

    private final Class<?> type;
    private final int bytes;

    Primitive(Class<?> type, int bytes) {
        this.type = type;
        this.bytes = bytes;
    }

    /** What the buffer holds. */
    public static Primitive of(Buffer buffer) {
        if (buffer instanceof ByteBuffer) {
            return BYTE;
        } else if (buffer instanceof ShortBuffer) {
            return SHORT;
        } else if (buffer instanceof IntBuffer) {
            return INT;
        } else if (buffer instanceof LongBuffer) {
            return LONG;
        } else if (buffer instanceof FloatBuffer) {
            return FLOAT;
        } else if (buffer instanceof DoubleBuffer) {
            return DOUBLE;
        }
        throw new InvalidInputException("a CharBuffer cannot travel, expected a buffer of numbers");
    }

    /** The constant for a class such as {@code double.class}, or null if there is none. */
    public static @Nullable Primitive of(@Nullable Class<?> type) {
        for (Primitive primitive : ALL) {
            if (primitive.type == type) {
                return primitive;
            }
        }
        return null;
    }

    /** The size in bytes of what the buffer has left, which must be under 2 GiB. */
    public static int remainingBytes(Buffer buffer) {
        return Math.multiplyExact(buffer.remaining(), of(buffer).bytes);
    }

    public Class<?> type() {
        return type;
    }

    /** The size of one element. */
    public int bytes() {
        return bytes;
    }

    /** A buffer over an array of this type. */
    public Buffer wrap(Object array) {
        return switch (this) {
            case BYTE -> ByteBuffer.wrap((byte[]) array);
            case SHORT -> ShortBuffer.wrap((short[]) array);
            case INT -> IntBuffer.wrap((int[]) array);
            case LONG -> LongBuffer.wrap((long[]) array);
            case FLOAT -> FloatBuffer.wrap((float[]) array);
            case DOUBLE -> DoubleBuffer.wrap((double[]) array);
        };
    }

    /** A buffer over a new array of this type. */
    public Buffer allocate(int length) {
        return wrap(Array.newInstance(type, length));
    }

    /** What the bytes have left, as elements of this type in the machine's byte order. */
    public Buffer view(ByteBuffer memory) {
        ByteBuffer ordered = memory.slice().order(ByteOrder.nativeOrder());
        return switch (this) {
            case BYTE -> ordered;
            case SHORT -> ordered.asShortBuffer();
            case INT -> ordered.asIntBuffer();
            case LONG -> ordered.asLongBuffer();
            case FLOAT -> ordered.asFloatBuffer();
            case DOUBLE -> ordered.asDoubleBuffer();
        };
    }

    /** Whether MPI can use the buffer's own memory: it is direct, and in the machine's byte order. */
    public boolean isNative(Buffer buffer) {
        ByteOrder order = switch (this) {
            case BYTE -> ByteOrder.nativeOrder();
            case SHORT -> ((ShortBuffer) buffer).order();
            case INT -> ((IntBuffer) buffer).order();
            case LONG -> ((LongBuffer) buffer).order();
            case FLOAT -> ((FloatBuffer) buffer).order();
            case DOUBLE -> ((DoubleBuffer) buffer).order();
        };
        return buffer.isDirect() && order.equals(ByteOrder.nativeOrder());
    }

    /** Copies what the source has left to the target's position, moves neither, and returns the target. */
    public Buffer copy(Buffer source, Buffer target) {
        int from = source.position();
        int to = target.position();
        int count = source.remaining();
        return switch (this) {
            case BYTE -> ((ByteBuffer) target).put(to, (ByteBuffer) source, from, count);
            case SHORT -> ((ShortBuffer) target).put(to, (ShortBuffer) source, from, count);
            case INT -> ((IntBuffer) target).put(to, (IntBuffer) source, from, count);
            case LONG -> ((LongBuffer) target).put(to, (LongBuffer) source, from, count);
            case FLOAT -> ((FloatBuffer) target).put(to, (FloatBuffer) source, from, count);
            case DOUBLE -> ((DoubleBuffer) target).put(to, (DoubleBuffer) source, from, count);
        };
    }

    @Override
    public String toString() {
        return type.getName();
    }
}
