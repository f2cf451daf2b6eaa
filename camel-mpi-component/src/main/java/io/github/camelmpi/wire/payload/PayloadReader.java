package io.github.camelmpi.wire.payload;

import io.github.camelmpi.wire.ByteReader;
import io.github.camelmpi.wire.MalformedDataException;
import io.github.camelmpi.wire.Slice;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Reads one tagged value. */
final class PayloadReader {

    private static final Tag[] TAGS = Tag.values();

    private PayloadReader() {}

    static @Nullable Object read(ByteReader source, int depth) {
        Tag tag = source.getEnum(TAGS);
        return switch (tag) {
            case NULL -> null;
            case FALSE -> false;
            case TRUE -> true;
            case BYTE -> source.getByte();
            case SHORT -> (short) source.getInt();
            case CHAR -> (char) source.getInt();
            case INT -> source.getInt();
            case LONG -> source.getLong();
            case FLOAT -> Float.intBitsToFloat(source.getInt());
            case DOUBLE -> Double.longBitsToDouble(source.getLong());
            case BIG_INTEGER -> bigInteger(source);
            case BIG_DECIMAL -> new BigDecimal(bigInteger(source), source.getInt());
            case STRING -> source.getString();
            case WIDE_STRING -> source.getArray(2).asCharBuffer().toString();
            case BOOLEANS -> booleans(source.getArray(1));
            case BYTES -> bytes(source.getSlice());
            case SHORTS -> toArray(source.getArray(2).asShortBuffer(), short[]::new, ShortBuffer::get);
            case CHARS -> toArray(source.getArray(2).asCharBuffer(), char[]::new, CharBuffer::get);
            case INTS -> toArray(source.getArray(4).asIntBuffer(), int[]::new, IntBuffer::get);
            case LONGS -> toArray(source.getArray(8).asLongBuffer(), long[]::new, LongBuffer::get);
            case FLOATS -> toArray(source.getArray(4).asFloatBuffer(), float[]::new, FloatBuffer::get);
            case DOUBLES -> toArray(source.getArray(8).asDoubleBuffer(), double[]::new, DoubleBuffer::get);
            case LIST -> list(source, deeper(depth));
            case MAP -> map(source, deeper(depth));
            case TEXT_VALUE -> TextValue.read(source);
        };
    }

    private static int deeper(int depth) {
        if (depth >= Payloads.MAX_DEPTH) {
            throw new MalformedDataException("it nests more than " + Payloads.MAX_DEPTH + " deep");
        }
        return depth + 1;
    }

    private static List<@Nullable Object> list(ByteReader source, int depth) {
        int count = source.getCount(1);
        List<@Nullable Object> list = new ArrayList<>(Math.min(count, 1 << 12));
        for (int i = 0; i < count; i++) {
            list.add(read(source, depth));
        }
        return list;
    }

    private static Map<@Nullable Object, @Nullable Object> map(ByteReader source, int depth) {
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        for (int left = source.getCount(2); left > 0; left--) {
            map.put(read(source, depth), read(source, depth));
        }
        return map;
    }

    private static BigInteger bigInteger(ByteReader source) {
        Slice digits = source.getSlice();
        if (digits.length() == 0) {
            throw new MalformedDataException("a number without digits");
        }
        return new BigInteger(digits.bytes(), digits.offset(), digits.length());
    }

    private static byte[] bytes(Slice slice) {
        return slice.copy().bytes();
    }

    private static boolean[] booleans(ByteBuffer data) {
        boolean[] array = new boolean[data.remaining()];
        for (int i = 0; i < array.length; i++) {
            array[i] = data.get() != 0;
        }
        return array;
    }

    private static <B extends Buffer, A> A toArray(B data, IntFunction<A> allocate, BiConsumer<B, A> get) {
        A array = allocate.apply(data.remaining());
        get.accept(data, array);
        return array;
    }
}
