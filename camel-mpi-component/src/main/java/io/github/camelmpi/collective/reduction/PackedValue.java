package io.github.camelmpi.collective.reduction;

import io.github.camelmpi.collective.movement.BufferMovement;
import io.github.camelmpi.transport.Primitive;
import io.github.camelmpi.wire.payload.Payloads;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * A record of numbers, or an array of such, as one array for each primitive type and the lengths of its inner arrays.
 * It is written from start to end, and then read in the same order.
 */
final class PackedValue {

    private static final Primitive[] TYPES = Primitive.values();
    private static final int LENGTHS = TYPES.length;

    private final Object[] columns = new Object[LENGTHS + 1];
    private final int[] filled = new int[LENGTHS + 1];
    private final int[] read = new int[LENGTHS + 1];

    PackedValue() {
        Arrays.setAll(columns, column -> Array.newInstance(column == LENGTHS ? int.class : TYPES[column].type(), 0));
    }

    static PackedValue decode(byte[] encoded) {
        PackedValue flat = new PackedValue();
        List<?> columns = (List<?>) Objects.requireNonNull(Payloads.decode(encoded));
        Arrays.setAll(flat.columns, columns::get);
        Arrays.setAll(flat.filled, column -> Array.getLength(columns.get(column)));
        return flat;
    }

    byte[] encode() {
        List<Object> trimmed = new ArrayList<>();
        for (int column = 0; column < columns.length; column++) {
            trimmed.add(resized(column, filled[column]));
        }
        return Payloads.encode(trimmed);
    }

    /** The numbers of each type that it has, to change in place. */
    List<Buffer> numbers() {
        return Arrays.stream(TYPES)
                .filter(type -> filled[type.ordinal()] > 0)
                .map(type -> type.wrap(columns[type.ordinal()]).limit(filled[type.ordinal()]))
                .toList();
    }

    /** The lengths of its arrays, in a few words that differ when they do. */
    String describeLengths() {
        int[] lengths = (int[]) resized(LENGTHS, filled[LENGTHS]);
        if (lengths.length <= 4) {
            return lengths.length == 0 ? "" : " with the lengths " + Arrays.toString(lengths);
        }
        long hash = 0;
        for (int length : lengths) {
            hash = Long.rotateLeft((hash + length + 1) * 0x9E3779B97F4A7C15L, 29);
        }
        return " of " + lengths[0] + " with the shape " + Long.toHexString(hash);
    }

    void putLength(int length) {
        int index = append(LENGTHS, 1);
        ((int[]) columns[LENGTHS])[index] = length;
    }

    int nextLength() {
        return ((int[]) columns[LENGTHS])[read[LENGTHS]++];
    }

    void put(Primitive type, Object number) {
        int index = append(type.ordinal(), 1);
        if (type == Primitive.DOUBLE) {
            ((double[]) columns[type.ordinal()])[index] = (Double) number;
        } else {
            Array.set(columns[type.ordinal()], index, number);
        }
    }

    Object next(Primitive type) {
        Object column = columns[type.ordinal()];
        int index = read[type.ordinal()]++;
        return column instanceof double[] doubles ? doubles[index] : Array.get(column, index);
    }

    void putAll(Primitive type, Object array) {
        int length = Array.getLength(array);
        int index = append(type.ordinal(), length);
        System.arraycopy(array, 0, columns[type.ordinal()], index, length);
    }

    Object next(Primitive type, int length) {
        Object array = Array.newInstance(type.type(), length);
        System.arraycopy(columns[type.ordinal()], read[type.ordinal()], array, 0, length);
        read[type.ordinal()] += length;
        return array;
    }

    /** Makes room at the column's end, and returns where that room starts. */
    private int append(int column, int count) {
        int start = filled[column];
        int end = BufferMovement.arrayLength((long) start + count, "the reduction");
        if (end > Array.getLength(columns[column])) {
            columns[column] = resized(column, Math.max(end, (int) Math.min(2L * start, 1 << 30)));
        }
        filled[column] = end;
        return start;
    }

    private Object resized(int column, int length) {
        Object copy = Array.newInstance(columns[column].getClass().getComponentType(), length);
        System.arraycopy(columns[column], 0, copy, 0, filled[column]);
        return copy;
    }
}
