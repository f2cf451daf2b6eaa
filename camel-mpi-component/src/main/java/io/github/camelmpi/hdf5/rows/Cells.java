package io.github.camelmpi.hdf5.rows;

import io.github.camelmpi.api.Hdf5Type;
import io.github.camelmpi.api.Hdf5Type.Kind;
import io.github.camelmpi.hdf5.file.MetadataItem;
import java.lang.reflect.Array;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One field of one element: a single value, or arrays and lists of them nested to any depth. */
public final class Cells {

    private Cells() {}

    static boolean isSingle(Object value) {
        return value instanceof Number || value instanceof Boolean || isText(value) || TimeCells.instant(value) != null;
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
            return MetadataItem.typeOf(cell.getClass().getComponentType());
        }
        if (isSequence(cell)) {
            Hdf5Type widest = null;
            for (Object item : items(cell)) {
                widest = NumberCells.wider(widest, type(item, declared, textWidth));
            }
            return widest;
        }
        if (cell instanceof Number number) {
            return NumberCells.type(number, declared);
        }
        if (cell instanceof Boolean) {
            return Hdf5Type.BOOLEAN;
        }
        if (isText(cell)) {
            return Hdf5Type.text(textWidth);
        }
        return TimeCells.instant(cell) != null ? Hdf5Type.TIME : new Hdf5Type(Kind.OTHER, 0);
    }

    /**
     * Writes it as one row.
     *
     * @param mayRound whether the user chose the dataset's type; one that was inferred must hold every number exactly
     */
    static void put(@Nullable Object cell, BlockSink sink, boolean mayRound) {
        put(cell, 0, sink, mayRound);
    }

    private static void put(@Nullable Object cell, int axis, BlockSink sink, boolean mayRound) {
        if (cell == null) {
            throw sink.refuse("the value is null or missing");
        }
        List<Long> shape = sink.spec().rowShape();
        if (axis == shape.size() && !isSequence(cell)) {
            putSingle(cell, sink, mayRound);
        } else if (axis == shape.size()
                || !isSequence(cell)
                || length(cell) != shape.get(axis)
                || (isPrimitiveArray(cell) && axis != shape.size() - 1)) {
            throw sink.refuse(
                    "found the shape " + shape(cell) + " where the first row has " + shape.subList(axis, shape.size()));
        } else if (isPrimitiveArray(cell)) {
            putArray(cell, sink, mayRound);
        } else {
            for (Object item : items(cell)) {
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
            NumberCells.put((Number) Array.get(array, i), sink, false);
        }
    }

    private static void putSingle(Object value, BlockSink sink, boolean mayRound) {
        if (value instanceof Number number) {
            NumberCells.put(number, sink, mayRound);
        } else if (value instanceof Boolean truth) {
            sink.put(truth);
        } else if (isText(value) && sink.spec().type().kind() == Kind.TIME) {
            sink.put(TimeCells.parse(value.toString(), sink));
        } else if (isText(value)) {
            sink.put(value instanceof Enum<?> constant ? constant.name() : value.toString());
        } else {
            TimeCells.put(value, sink);
        }
    }

    private static boolean isText(Object value) {
        return value instanceof CharSequence
                || value instanceof Character
                || value instanceof Enum
                || value instanceof UUID
                || value instanceof URI
                || TimeCells.isKeptAsText(value);
    }

    public static boolean isPrimitiveArray(Object value) {
        return value.getClass().isArray() && value.getClass().getComponentType().isPrimitive();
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
