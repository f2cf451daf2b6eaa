package io.github.camelmpi.wire.payload;

import io.github.camelmpi.wire.ByteReader;
import io.github.camelmpi.wire.MalformedDataException;
import io.github.camelmpi.wire.Slice;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
            case SHORTS -> shorts(source.getArray(2));
            case CHARS -> chars(source.getArray(2));
            case INTS -> ints(source.getArray(4));
            case LONGS -> longs(source.getArray(8));
            case FLOATS -> floats(source.getArray(4));
            case DOUBLES -> doubles(source.getArray(8));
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
        return Arrays.copyOfRange(slice.bytes(), slice.offset(), slice.offset() + slice.length());
    }

    private static boolean[] booleans(ByteBuffer data) {
        boolean[] array = new boolean[data.remaining()];
        for (int i = 0; i < array.length; i++) {
            array[i] = data.get() != 0;
        }
        return array;
    }

    private static short[] shorts(ByteBuffer data) {
        short[] array = new short[data.remaining() / 2];
        data.asShortBuffer().get(array);
        return array;
    }

    private static char[] chars(ByteBuffer data) {
        char[] array = new char[data.remaining() / 2];
        data.asCharBuffer().get(array);
        return array;
    }

    private static int[] ints(ByteBuffer data) {
        int[] array = new int[data.remaining() / 4];
        data.asIntBuffer().get(array);
        return array;
    }

    private static long[] longs(ByteBuffer data) {
        long[] array = new long[data.remaining() / 8];
        data.asLongBuffer().get(array);
        return array;
    }

    private static float[] floats(ByteBuffer data) {
        float[] array = new float[data.remaining() / 4];
        data.asFloatBuffer().get(array);
        return array;
    }

    private static double[] doubles(ByteBuffer data) {
        double[] array = new double[data.remaining() / 8];
        data.asDoubleBuffer().get(array);
        return array;
    }
}
