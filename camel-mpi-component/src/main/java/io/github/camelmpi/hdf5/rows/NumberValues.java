package io.github.camelmpi.hdf5.rows;

import io.github.camelmpi.api.Hdf5Type;
import io.github.camelmpi.api.Hdf5Type.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds the type for boxed numbers, and writes them without changing one. */
public final class NumberValues {

    private NumberValues() {}

    /** @param declared whether a class declares its type */
    static Hdf5Type type(Number number, boolean declared) {
        if (number instanceof Float) {
            return Hdf5Type.FLOAT32;
        }
        if (number instanceof BigInteger big) {
            return big.signum() > 0 && big.bitLength() >= Long.SIZE ? Hdf5Type.UINT64 : Hdf5Type.INT64;
        }
        if (number instanceof BigDecimal || isReal(number)) {
            return Hdf5Type.FLOAT64;
        }
        if (declared && number instanceof Integer) {
            return Hdf5Type.INT32;
        }
        if (declared && number instanceof Short) {
            return Hdf5Type.INT16;
        }
        return declared && number instanceof Byte ? Hdf5Type.INT8 : Hdf5Type.INT64;
    }

    /** A type for the numbers of both. Of other types the first stays. Values that it cannot hold are refused later. */
    static @Nullable Hdf5Type wider(@Nullable Hdf5Type first, @Nullable Hdf5Type second) {
        if (first == null || second == null) {
            return first == null ? second : first;
        }
        if (first.equals(second) || !first.isNumber() || !second.isNumber()) {
            return first;
        }
        if (first.kind() == Kind.FLOAT || second.kind() == Kind.FLOAT) {
            return Hdf5Type.FLOAT64;
        }
        return first.kind() == Kind.UNSIGNED || second.kind() == Kind.UNSIGNED ? Hdf5Type.UINT64 : Hdf5Type.INT64;
    }

    /** @param mayRound whether a floating-point dataset may take the nearest value that it has */
    static void put(Number number, BlockSink sink, boolean mayRound) {
        Hdf5Type type = sink.spec().type();
        if (type.kind() == Kind.FLOAT) {
            double value = number.doubleValue();
            if (isOutOfRange(number, value)) {
                throw misfit(number, sink, mayRound);
            }
            if (!mayRound && !isKept(number, value, type.bytes() == Float.BYTES ? (float) value : value)) {
                throw sink.refuse(number + " would be rounded in " + type + ", the type that the first rows suggest;"
                        + " to allow that, or to choose another type, give the option types.FIELD");
            }
            sink.put(value);
        } else if (isBig(number)) {
            sink.put(bits(number, sink, mayRound));
        } else if (isReal(number)) {
            sink.put(number.doubleValue());
        } else if (type.kind() == Kind.UNSIGNED && number.longValue() < 0) {
            throw misfit(number, sink, mayRound);
        } else {
            sink.put(number.longValue());
        }
    }

    private static boolean isOutOfRange(Number number, double value) {
        return isBig(number)
                && (Double.isInfinite(value) || (value == 0 && decimal(number).signum() != 0));
    }

    /** A decimal fraction counts as the double that is nearest to it, as it does in any program's source. */
    private static boolean isKept(Number number, double value, double stored) {
        if (Double.compare(value, stored) != 0) {
            return false;
        }
        boolean whole = number instanceof BigDecimal decimal ? decimal.scale() == 0 : isBig(number) || !isReal(number);
        return !whole || Math.abs(value) < 0x1p53 || new BigDecimal(value).compareTo(decimal(number)) == 0;
    }

    private static long bits(Number big, BlockSink sink, boolean chosen) {
        BigDecimal value = decimal(big).stripTrailingZeros();
        if (value.scale() <= 0 && Math.abs(value.doubleValue()) <= 0x1p64) {
            BigInteger whole = value.toBigInteger();
            boolean fits = sink.spec().type().equals(Hdf5Type.UINT64)
                    ? whole.signum() >= 0 && whole.bitLength() <= Long.SIZE
                    : whole.bitLength() < Long.SIZE;
            if (fits) {
                return whole.longValue();
            }
        }
        throw misfit(big, sink, chosen);
    }

    private static RuntimeException misfit(Number number, BlockSink sink, boolean chosen) {
        return sink.refuse(number + " does not fit " + sink.spec().type()
                + (chosen ? "" : ", the type that the first rows suggest; choose another with the option types.FIELD"));
    }

    private static BigDecimal decimal(Number number) {
        if (number instanceof BigDecimal decimal) {
            return decimal;
        }
        return number instanceof BigInteger big ? new BigDecimal(big) : BigDecimal.valueOf(number.longValue());
    }

    private static boolean isBig(Number number) {
        return number instanceof BigInteger || number instanceof BigDecimal;
    }

    /** The last test is for other classes, such as {@code DoubleAdder}. */
    private static boolean isReal(Number number) {
        return number instanceof Double
                || number instanceof Float
                || number.doubleValue() != (double) number.longValue();
    }

    /** Unsigned integers as they are, or as {@link BigInteger}s if a {@code long} cannot hold one of them. */
    public static Object unsigned(long[] bits) {
        return Arrays.stream(bits).allMatch(value -> value >= 0)
                ? bits
                : Arrays.stream(bits)
                        .mapToObj(value -> new BigInteger(Long.toUnsignedString(value)))
                        .toArray(BigInteger[]::new);
    }
}
