package io.github.camelmpi.hdf5.library;

import static hdf.hdf5lib.HDF5Constants.H5P_DEFAULT;
import static hdf.hdf5lib.HDF5Constants.H5_INDEX_NAME;
import static hdf.hdf5lib.HDF5Constants.H5_ITER_INC;

import hdf.hdf5lib.H5;
import hdf.hdf5lib.HDF5Constants;
import io.github.camelmpi.api.Hdf5Type;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads attributes; {@code invalid} makes the error for a problem with one. */
record Attributes(Function<String, RuntimeException> invalid) {

    Map<String, Object> of(long owner) {
        Map<String, Object> attributes = new TreeMap<>();
        long count = H5.H5Oget_info(owner, HDF5Constants.H5O_INFO_NUM_ATTRS).num_attrs;
        for (long i = 0; i < count; i++) {
            try (Handles handles = new Handles()) {
                long attribute = handles.attribute(
                        H5.H5Aopen_by_idx(owner, ".", H5_INDEX_NAME, H5_ITER_INC, i, H5P_DEFAULT, H5P_DEFAULT));
                long space = handles.space(H5.H5Aget_space(attribute));
                Object values = values(attribute, Math.toIntExact(H5.H5Sget_simple_extent_npoints(space)), handles);
                if (values != null) {
                    boolean scalar = H5.H5Sget_simple_extent_type(space) == HDF5Constants.H5S_SCALAR;
                    attributes.put(H5.H5Aget_name(attribute), scalar ? Array.get(values, 0) : values);
                }
            }
        }
        return Collections.unmodifiableMap(attributes);
    }

    private @Nullable Object values(long attribute, int count, Handles handles) {
        long stored = handles.type(H5.H5Aget_type(attribute));
        Hdf5Type type = Types.describe(stored, handles);
        return switch (type.kind()) {
            case FLOAT -> {
                double[] values = doubles(attribute, HDF5Constants.H5T_IEEE_F64LE, count);
                if (Types.overflowed(count, i -> values[i], wide -> doubles(attribute, wide, count))) {
                    throw invalid.apply(H5.H5Aget_name(attribute) + " holds a number that is too large for float64");
                }
                yield values;
            }
            case SIGNED, UNSIGNED, BOOLEAN, TEXT ->
                widened(new ValueDecoder(new FieldType(List.of(), stored), handles)
                        .read(count, (as, into) -> Bindings.LOADED.readAttribute(attribute, as, into), handles));
            default -> null;
        };
    }

    private static double[] doubles(long attribute, long type, int count) {
        double[] values = new double[count];
        bytes(attribute, type, count * 8).asDoubleBuffer().get(values);
        return values;
    }

    private static ByteBuffer bytes(long attribute, long type, int length) {
        byte[] bytes = new byte[length];
        if (length > 0) {
            H5.H5Aread(attribute, type, bytes);
        }
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static Object widened(Object values) {
        boolean narrow = values instanceof byte[] || values instanceof short[] || values instanceof int[];
        return narrow
                ? IntStream.range(0, Array.getLength(values))
                        .mapToLong(i -> Array.getLong(values, i))
                        .toArray()
                : values;
    }
}
