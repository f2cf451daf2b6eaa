package io.github.camelmpi.hdf5.rows;

import io.github.camelmpi.api.Hdf5Type;
import io.github.camelmpi.api.Hdf5Type.Kind;
import io.github.camelmpi.hdf5.file.Metadatum;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Date;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One field of one element: a single value, or arrays and lists of them nested to any depth. */
final class Cells {

    private Cells() {}

    static boolean isSingle(Object value) {
        return value instanceof Number || value instanceof Boolean || isText(value) || time(value) != null;
    }

    static boolean isSequence(Object value) {
        return value instanceof Collection || value.getClass().isArray();
    }

    /** Its size along each axis, judged by the first item on each. */
    static List<Long> shape(@Nullable Object cell) {
        List<Long> shape = new ArrayList<>();
        for (Object level = cell; level != null && isSequence(level); ) {
            shape.add((long) length(level));
            level = length(level) == 0 || isPrimitiveArray(level)
                    ? null
                    : items(level).iterator().next();
        }
        return shape;
    }

    /**
     * The type that holds all its values, or null if it has none.
     *
     * @param declared whether a class declares its type; a map's or a list's small integers say nothing about the next
     */
    static @Nullable Hdf5Type type(@Nullable Object cell, boolean declared, int textWidth) {
        if (cell == null) {
            return null;
        }
        if (isPrimitiveArray(cell)) {
            return Metadatum.typeOf(cell.getClass().getComponentType());
        }
        if (isSequence(cell)) {
            Hdf5Type widest = null;
            for (Object item : items(cell)) {
                widest = wider(widest, type(item, declared, textWidth));
            }
            return widest;
        }
        if (cell instanceof Number number) {
            return numberType(number, declared);
        }
        if (cell instanceof Boolean) {
            return Hdf5Type.BOOLEAN;
        }
        if (isText(cell)) {
            return Hdf5Type.text(textWidth);
        }
        return time(cell) != null ? Hdf5Type.TIME : new Hdf5Type(Kind.OTHER, 0);
    }

    private static Hdf5Type numberType(Number number, boolean declared) {
        if (number instanceof Float) {
            return Hdf5Type.FLOAT32;
        }
        if (isReal(number)) {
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

    /** A type for the numbers of both. Of other types the first stays, and the second's values are refused later. */
    static @Nullable Hdf5Type wider(@Nullable Hdf5Type first, @Nullable Hdf5Type second) {
        if (first == null || second == null) {
            return first == null ? second : first;
        }
        if (first.equals(second) || !first.isNumber() || !second.isNumber()) {
            return first;
        }
        return first.kind() == Kind.FLOAT || second.kind() == Kind.FLOAT ? Hdf5Type.FLOAT64 : Hdf5Type.INT64;
    }

    /** Writes it as one row. */
    static void put(@Nullable Object cell, BlockSink sink) {
        put(cell, 0, sink);
    }

    private static void put(@Nullable Object cell, int axis, BlockSink sink) {
        if (cell == null) {
            throw sink.refuse("the value is null or missing");
        }
        List<Long> shape = sink.spec().rowShape();
        if (axis == shape.size() && !isSequence(cell)) {
            putSingle(cell, sink);
        } else if (axis == shape.size()
                || !isSequence(cell)
                || length(cell) != shape.get(axis)
                || (isPrimitiveArray(cell) && axis != shape.size() - 1)) {
            throw sink.refuse(
                    "found the shape " + shape(cell) + " where the first row has " + shape.subList(axis, shape.size()));
        } else if (isPrimitiveArray(cell)) {
            sink.putArray(cell, 0, length(cell));
        } else {
            for (Object item : items(cell)) {
                put(item, axis + 1, sink);
            }
        }
    }

    private static void putSingle(Object value, BlockSink sink) {
        if (value instanceof Number number) {
            putNumber(number, sink);
        } else if (value instanceof Boolean truth) {
            sink.put(truth);
        } else if (isText(value) && sink.spec().type().kind() == Kind.TIME) {
            sink.put(parseTime(value.toString(), sink));
        } else if (isText(value)) {
            sink.put(value instanceof Enum<?> constant ? constant.name() : value.toString());
        } else {
            Instant time = time(value);
            if (time == null) {
                throw sink.refuse("a " + value.getClass().getName() + " does not fit "
                        + sink.spec().type());
            }
            sink.put(time);
        }
    }

    private static void putNumber(Number number, BlockSink sink) {
        Hdf5Type type = sink.spec().type();
        if (isReal(number) || type.kind() == Kind.FLOAT) {
            sink.put(number.doubleValue());
            return;
        }
        boolean fits = number instanceof BigInteger big
                ? type.equals(Hdf5Type.UINT64) ? big.signum() >= 0 && big.bitLength() <= 64 : big.bitLength() < 64
                : type.kind() != Kind.UNSIGNED || number.longValue() >= 0;
        if (!fits) {
            throw sink.refuse(number + " does not fit " + type);
        }
        sink.put(number.longValue());
    }

    private static Instant parseTime(String text, BlockSink sink) {
        try {
            return OffsetDateTime.parse(text).toInstant();
        } catch (DateTimeParseException e) {
            throw sink.refuse("\"" + text + "\" is not a time such as 2030-01-31T12:00:00Z");
        }
    }

    /** The value as an instant, if it is a time. One without a zone counts as UTC. */
    @SuppressWarnings("JavaUtilDate") // Camel's headers and JDBC rows hold them
    private static @Nullable Instant time(Object value) {
        if (value instanceof Instant instant) {
            return instant;
        }
        if (value instanceof OffsetDateTime time) {
            return time.toInstant();
        }
        if (value instanceof ZonedDateTime time) {
            return time.toInstant();
        }
        if (value instanceof LocalDateTime time) {
            return time.toInstant(ZoneOffset.UTC);
        }
        if (value instanceof LocalDate date) {
            return date.atStartOfDay().toInstant(ZoneOffset.UTC);
        }
        return value instanceof Date date ? Instant.ofEpochMilli(date.getTime()) : null;
    }

    private static boolean isReal(Number number) {
        return number instanceof Double || number instanceof Float || number instanceof BigDecimal;
    }

    private static boolean isText(Object value) {
        return value instanceof CharSequence
                || value instanceof Character
                || value instanceof Enum
                || value instanceof UUID;
    }

    private static boolean isPrimitiveArray(Object value) {
        return value.getClass().isArray() && value.getClass().getComponentType().isPrimitive();
    }

    private static int length(Object sequence) {
        return sequence instanceof Collection<?> items ? items.size() : Array.getLength(sequence);
    }

    private static Collection<?> items(Object sequence) {
        return sequence instanceof Collection<?> items ? items : Arrays.asList((Object[]) sequence);
    }
}
