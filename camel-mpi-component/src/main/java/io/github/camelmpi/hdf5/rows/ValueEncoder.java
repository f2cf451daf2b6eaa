package io.github.camelmpi.hdf5.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.camelmpi.api.Hdf5Type;
import io.github.camelmpi.api.Hdf5Type.Kind;
import java.nio.ByteBuffer;
import java.time.Instant;

/** Encodes Java's values as those of a dataset. A value that does not fit is an {@link IllegalArgumentException}. */
public final class ValueEncoder {

    public static final String UNITS = "units";

    /** What the {@code units} attribute of a time says, in the convention that xarray and netCDF tools know. */
    public static final String TIME_UNITS = "nanoseconds since 1970-01-01T00:00:00Z";

    private ValueEncoder() {}

    /** Appends part of an array of primitives or strings to a little-endian buffer that has room for it. */
    public static void encode(Object array, int offset, int length, Hdf5Type type, ByteBuffer out) {
        int end = out.position() + length * type.bytes();
        if (!copied(array, offset, length, type, out)) {
            for (int i = offset; i < offset + length; i++) {
                encodeOne(array, i, type, out);
            }
        }
        out.position(end);
    }

    private static boolean copied(Object array, int offset, int length, Hdf5Type type, ByteBuffer out) {
        int integerBytes = isInteger(type) ? type.bytes() : 0;
        int realBytes = type.kind() == Kind.FLOAT ? type.bytes() : 0;
        if (array instanceof double[] values && realBytes == 8) {
            out.asDoubleBuffer().put(values, offset, length);
        } else if (array instanceof float[] values && realBytes == 4) {
            out.asFloatBuffer().put(values, offset, length);
        } else if (array instanceof long[] values && integerBytes == 8) {
            out.asLongBuffer().put(values, offset, length);
        } else if (array instanceof int[] values && integerBytes == 4) {
            out.asIntBuffer().put(values, offset, length);
        } else if (array instanceof short[] values && integerBytes == 2) {
            out.asShortBuffer().put(values, offset, length);
        } else if (array instanceof byte[] values && integerBytes == 1) {
            out.put(values, offset, length);
        } else {
            return false;
        }
        return true;
    }

    private static void encodeOne(Object array, int i, Hdf5Type type, ByteBuffer out) {
        if (array instanceof double[] values) {
            real(values[i], type, out);
        } else if (array instanceof float[] values) {
            real(values[i], type, out);
        } else if (array instanceof long[] values) {
            integer(values[i], type, out);
        } else if (array instanceof int[] values) {
            integer(values[i], type, out);
        } else if (array instanceof short[] values) {
            integer(values[i], type, out);
        } else if (array instanceof byte[] values) {
            integer(values[i], type, out);
        } else if (array instanceof boolean[] values) {
            require(type.kind() == Kind.BOOLEAN, values[i], type);
            out.put((byte) (values[i] ? 1 : 0));
        } else {
            text(((String[]) array)[i], type, out);
        }
    }

    private static void real(double value, Hdf5Type type, ByteBuffer out) {
        if (type.kind() != Kind.FLOAT || type.bytes() == 2) {
            require(isInteger(type) && value == Math.rint(value) && Math.abs(value) <= 0x1p53, value, type);
            integer((long) value, type, out);
        } else if (type.bytes() == 8) {
            out.putDouble(value);
        } else if (Float.isInfinite((float) value) && Double.isFinite(value)) {
            throw misfit(value, type);
        } else {
            out.putFloat((float) value);
        }
    }

    private static void integer(long value, Hdf5Type type, ByteBuffer out) {
        if (type.kind() == Kind.FLOAT) {
            real((double) value, type, out);
            return;
        }
        int spare = Long.SIZE - 8 * type.bytes();
        boolean fits = type.kind() == Kind.UNSIGNED
                ? value >= 0 && value << spare >>> spare == value
                : value << spare >> spare == value;
        if (!isInteger(type) || !fits) {
            throw misfit(value, type);
        }
        switch (type.bytes()) {
            case 1 -> out.put((byte) value);
            case 2 -> out.putShort((short) value);
            case 4 -> out.putInt((int) value);
            default -> out.putLong(value);
        }
    }

    private static void text(String text, Hdf5Type type, ByteBuffer out) {
        if (type.kind() != Kind.TEXT) {
            throw misfit(quoted(text), type);
        }
        if (text.indexOf(0) >= 0) {
            throw new IllegalArgumentException("the text holds a NUL, at which readers would cut it short");
        }
        byte[] bytes = text.getBytes(UTF_8);
        if (bytes.length > type.bytes()) {
            throw new IllegalArgumentException(
                    quoted(text) + " takes " + bytes.length + " bytes in UTF-8, which does not fit " + type);
        }
        out.put(bytes);
        for (int i = bytes.length; i < type.bytes(); i++) {
            out.put((byte) 0);
        }
    }

    /** Nanoseconds since 1970. */
    public static long nanos(Instant time) {
        try {
            return Math.addExact(Math.multiplyExact(time.getEpochSecond(), 1_000_000_000L), time.getNano());
        } catch (ArithmeticException e) {
            throw new IllegalArgumentException(time + " is outside the years 1678 to 2261, which a time can hold", e);
        }
    }

    private static boolean isInteger(Hdf5Type type) {
        return type.kind() == Kind.SIGNED || type.kind() == Kind.UNSIGNED || type.kind() == Kind.TIME;
    }

    private static String quoted(String text) {
        return '"' + (text.length() > 60 ? text.substring(0, 60) + "..." : text) + '"';
    }

    private static void require(boolean fits, Object value, Hdf5Type type) {
        if (!fits) {
            throw misfit(value, type);
        }
    }

    static IllegalArgumentException misfit(Object value, Hdf5Type type) {
        return new IllegalArgumentException(value + " does not fit " + type);
    }
}
