package io.github.camelmpi.hdf5.rows;

import io.github.camelmpi.api.Hdf5Type;
import io.github.camelmpi.api.Hdf5Type.Kind;
import io.github.camelmpi.hdf5.file.MetadataItem;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.net.URI;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One field of one element: a single value, or arrays and lists of them nested to any depth. */
public final class FieldValues {

    private FieldValues() {}

    static boolean isSingle(Object value) {
        return value instanceof Number
                || value instanceof Boolean
                || isText(value)
                || TimeValues.instant(value) != null;
    }

    static boolean isSequence(Object value) {
        return value instanceof Collection || value.getClass().isArray();
    }

    /** Its size along each axis, judged by the first item on each. */
    static List<Long> shape(@Nullable Object field) {
        List<Long> shape = new ArrayList<>();
        for (Object level = field; level != null && isSequence(level); ) {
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
    static @Nullable Hdf5Type type(@Nullable Object field, boolean declared, int textWidth) {
        if (field == null) {
            return null;
        }
        if (isPrimitiveArray(field)) {
            return MetadataItem.typeOf(field.getClass().getComponentType());
        }
        if (isSequence(field)) {
            Hdf5Type widest = null;
            for (Object item : items(field)) {
                widest = NumberValues.wider(widest, type(item, declared, textWidth));
            }
            return widest;
        }
        if (field instanceof Number number) {
            return NumberValues.type(number, declared);
        }
        if (field instanceof Boolean) {
            return Hdf5Type.BOOLEAN;
        }
        if (isText(field)) {
            return Hdf5Type.text(textWidth);
        }
        return TimeValues.instant(field) != null ? Hdf5Type.TIME : new Hdf5Type(Kind.OTHER, 0);
    }

    /**
     * Writes it as one row.
     *
     * @param mayRound whether the user chose the dataset's type; one that was inferred must hold every number exactly
     */
    static void put(@Nullable Object field, BlockSink sink, boolean mayRound) {
        put(field, 0, sink, mayRound);
    }

    private static void put(@Nullable Object field, int axis, BlockSink sink, boolean mayRound) {
        if (field == null) {
            throw sink.refuse("the value is null or missing");
        }
        List<Long> shape = sink.spec().rowShape();
        if (axis == shape.size() && !isSequence(field)) {
            putSingle(field, sink, mayRound);
        } else if (axis == shape.size()
                || !isSequence(field)
                || length(field) != shape.get(axis)
                || (isPrimitiveArray(field) && axis != shape.size() - 1)) {
            throw sink.refuse("found the shape " + shape(field) + " where the first row has "
                    + shape.subList(axis, shape.size()));
        } else if (isPrimitiveArray(field)) {
            putArray(field, sink, mayRound);
        } else {
            for (Object item : items(field)) {
                put(item, axis + 1, sink, mayRound);
            }
        }
    }

    private static void putArray(Object array, BlockSink sink, boolean mayRound) {
        Hdf5Type own = MetadataItem.typeOf(array.getClass().getComponentType());
        if (mayRound || !own.isNumber() || own.equals(sink.spec().type())) {
            sink.putArray(array, 0, length(array));
            return;
        }
        for (int i = 0; i < length(array); i++) {
            NumberValues.put((Number) Array.get(array, i), sink, false);
        }
    }

    private static void putSingle(Object value, BlockSink sink, boolean mayRound) {
        if (value instanceof Number number) {
            NumberValues.put(number, sink, mayRound);
        } else if (value instanceof Boolean truth) {
            sink.put(truth);
        } else if (isText(value) && sink.spec().type().kind() == Kind.TIME) {
            sink.put(TimeValues.parse(value.toString(), sink));
        } else if (isText(value)) {
            sink.put(value instanceof Enum<?> constant ? constant.name() : value.toString());
        } else {
            TimeValues.put(value, sink);
        }
    }

    private static boolean isText(Object value) {
        return value instanceof CharSequence
                || value instanceof Character
                || value instanceof Enum
                || value instanceof UUID
                || value instanceof URI
                || TimeValues.isKeptAsText(value);
    }

    public static boolean isPrimitiveArray(Object value) {
        return value.getClass().isArray() && value.getClass().getComponentType().isPrimitive();
    }

    /** What stands for a missing value like this single one or array of primitives: NaN, 0, false, no text or the epoch. */
    public static Object blank(Object like) {
        if (isPrimitiveArray(like)) {
            Object array = Array.newInstance(like.getClass().getComponentType(), Array.getLength(like));
            if (array instanceof double[] doubles) {
                Arrays.fill(doubles, Double.NaN);
            } else if (array instanceof float[] floats) {
                Arrays.fill(floats, Float.NaN);
            }
            return array;
        }
        if (like instanceof Float) {
            return Float.NaN;
        }
        if (like instanceof Double || like instanceof BigDecimal) {
            return Double.NaN;
        }
        if (like instanceof Number) {
            return 0;
        }
        if (like instanceof Boolean) {
            return false;
        }
        return isText(like) ? "" : Instant.EPOCH;
    }

    /** A copy of part of an array of any type. */
    public static Object slice(Object array, int first, int length) {
        Object slice = Array.newInstance(array.getClass().getComponentType(), length);
        System.arraycopy(array, first, slice, 0, length);
        return slice;
    }

    private static int length(Object sequence) {
        return sequence instanceof Collection<?> items ? items.size() : Array.getLength(sequence);
    }

    private static Collection<?> items(Object sequence) {
        return sequence instanceof Collection<?> items ? items : Arrays.asList((Object[]) sequence);
    }
}
