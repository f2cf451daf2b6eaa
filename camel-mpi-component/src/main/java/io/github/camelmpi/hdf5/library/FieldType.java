package io.github.camelmpi.hdf5.library;

import hdf.hdf5lib.H5;
import hdf.hdf5lib.HDF5Constants;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;

/**
 * The way from a dataset's stored type to the values of one field, through compounds, arrays and sequences.
 *
 * @param leaf the library's type of the values at its end
 */
record FieldType(List<Step> steps, long leaf) {

    sealed interface Step {}

    record Member(String name) implements Step {}

    record Elements(long[] shape) implements Step {}

    /** A list of variable length. In memory it is a length and an address. */
    record Sequence() implements Step {}

    static final int SEQUENCE_BYTES = 2 * NativeMemory.POINTER;

    static FieldType of(long stored, List<String> members, Handles handles) {
        List<Step> steps = new ArrayList<>();
        Iterator<String> names = members.iterator();
        for (long type = stored; ; ) {
            int family = H5.H5Tget_class(type);
            if (family == HDF5Constants.H5T_ARRAY) {
                long[] shape = new long[H5.H5Tget_array_ndims(type)];
                H5.H5Tget_array_dims(type, shape);
                steps.add(new Elements(shape));
                type = handles.type(H5.H5Tget_super(type));
            } else if (family == HDF5Constants.H5T_VLEN) {
                steps.add(new Sequence());
                type = handles.type(H5.H5Tget_super(type));
            } else if (names.hasNext()) {
                String name = names.next();
                steps.add(new Member(name));
                type = handles.type(H5.H5Tget_member_type(type, H5.H5Tget_member_index(type, name)));
            } else {
                return new FieldType(steps, type);
            }
        }
    }

    boolean isSequence() {
        return steps.stream().anyMatch(Sequence.class::isInstance);
    }

    /** The axes that its arrays add to those of the dataset. */
    long[] axes() {
        return steps.stream()
                .takeWhile(step -> !(step instanceof Sequence))
                .flatMapToLong(
                        step -> step instanceof Elements array ? Arrays.stream(array.shape()) : LongStream.empty())
                .toArray();
    }

    /** A type that picks this field, and nothing else, and has {@code values} at its end. */
    long inMemory(long values, Handles handles) {
        long outer = values;
        for (int depth = steps.size() - 1; depth >= 0; depth--) {
            long inner = outer;
            if (steps.get(depth) instanceof Member member) {
                outer = handles.type(H5.H5Tcreate(HDF5Constants.H5T_COMPOUND, H5.H5Tget_size(inner)));
                H5.H5Tinsert(outer, member.name(), 0, inner);
            } else if (steps.get(depth) instanceof Elements array) {
                outer = handles.type(H5.H5Tarray_create(inner, array.shape().length, array.shape()));
            } else {
                outer = handles.type(H5.H5Tvlen_create(inner));
            }
        }
        return outer;
    }

    /** The library does not convert a bit field to an integer, only to a wider bit field. */
    boolean isBitField() {
        return H5.H5Tget_class(leaf) == HDF5Constants.H5T_BITFIELD;
    }
}
