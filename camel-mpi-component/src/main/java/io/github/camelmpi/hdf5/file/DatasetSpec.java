package io.github.camelmpi.hdf5.file;

import io.github.camelmpi.api.Hdf5Type;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.support.PlainRecord;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * A dataset, or one rank's part of it.
 *
 * @param rows its size along the first axis, negative while unknown; 1 for a scalar
 * @param rowShape its size along the other axes
 * @param scalar whether it has no axis at all
 */
public record DatasetSpec(String path, Hdf5Type type, long rows, List<Long> rowShape, boolean scalar)
        implements PlainRecord {

    private static final int MAX_AXES = 32;

    public DatasetSpec {
        rowShape = List.copyOf(rowShape);
        if (rowShape.size() >= MAX_AXES || rowShape.stream().anyMatch(size -> size < 0)) {
            throw new InvalidInputException("the rows of " + path + " have the shape " + rowShape
                    + ", expected fewer than " + MAX_AXES + " sizes, none of them negative");
        }
        if (!isWritable(type)) {
            throw new InvalidInputException(path + " has the type " + type + ", which cannot be written");
        }
        double bytes = (double) Math.max(rows, 1) * type.bytes();
        for (long size : rowShape) {
            bytes *= (double) size;
        }
        if (bytes > 0x1p62) {
            throw new InvalidInputException(path + " is larger than a file can be: " + rows + " rows of " + rowShape);
        }
    }

    public static boolean isWritable(Hdf5Type type) {
        return switch (type.kind()) {
            case FLOAT -> type.bytes() == 2 || type.bytes() == 4 || type.bytes() == 8;
            case BFLOAT -> type.equals(Hdf5Type.BFLOAT16);
            case COMPLEX -> type.bytes() == 8 || type.bytes() == 16;
            case SIGNED, UNSIGNED -> Integer.bitCount(type.bytes()) == 1 && type.bytes() <= 8 && type.bytes() > 0;
            case BOOLEAN -> type.equals(Hdf5Type.BOOLEAN);
            case TIME -> type.equals(Hdf5Type.TIME);
            case TEXT -> type.bytes() > 0;
            case COMPOUND, OTHER, OPAQUE, SEQUENCE -> false;
        };
    }

    public DatasetSpec withRows(long count) {
        return new DatasetSpec(path, type, count, rowShape, scalar);
    }

    /** Whether the number of rows is known. */
    public boolean isCounted() {
        return rows >= 0;
    }

    public long rowBytes() {
        return rowShape.stream().reduce((long) type.bytes(), Math::multiplyExact);
    }

    public long bytes() {
        return rows * rowBytes();
    }

    public long[] shape() {
        LongStream rest = rowShape.stream().mapToLong(Long::longValue);
        return scalar
                ? new long[0]
                : LongStream.concat(LongStream.of(rows), rest).toArray();
    }

    /** What all parts of a dataset must share, as a message puts it: {@code float64 (n, 3)}. */
    public String form() {
        return form(type, rowShape, scalar);
    }

    public static String form(Hdf5Type type, List<Long> rowShape, boolean scalar) {
        String widths = rowShape.stream().map(size -> ", " + size).collect(Collectors.joining());
        return scalar ? type + " scalar" : type + " (n" + widths + ")";
    }

    /** A whole dataset of this shape, which is empty for a scalar. */
    public static DatasetSpec of(String path, Hdf5Type type, long[] shape) {
        List<Long> rowShape = Arrays.stream(shape).skip(1).boxed().toList();
        return new DatasetSpec(path, type, shape.length == 0 ? 1 : shape[0], rowShape, shape.length == 0);
    }
}
