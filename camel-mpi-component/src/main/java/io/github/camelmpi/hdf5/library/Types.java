package io.github.camelmpi.hdf5.library;

import hdf.hdf5lib.H5;
import hdf.hdf5lib.HDF5Constants;
import io.github.camelmpi.api.Hdf5Type;
import io.github.camelmpi.api.Hdf5Type.Kind;
import io.github.camelmpi.hdf5.file.DatasetSpec;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Translates between our types and the library's. */
final class Types {

    private static final List<String> TRUTH = List.of("FALSE", "TRUE");

    private Types() {}

    /** The library's little-endian type. */
    static long create(Hdf5Type type, Handles handles) {
        return switch (type.kind()) {
            case FLOAT -> type.bytes() == 2 ? twoByteFloat(5, handles) : ieee(type.bytes());
            case BFLOAT -> twoByteFloat(8, handles);
            case COMPLEX -> complex(type.bytes() / 2, handles);
            case SIGNED, TIME -> integer(type.bytes(), HDF5Constants.H5T_SGN_2, handles);
            case UNSIGNED -> integer(type.bytes(), HDF5Constants.H5T_SGN_NONE, handles);
            case BOOLEAN -> truth(handles);
            case TEXT -> text(type.bytes(), handles);
            case COMPOUND, OTHER, OPAQUE, SEQUENCE ->
                throw new IllegalArgumentException("there is no one type for " + type);
        };
    }

    private static long ieee(int bytes) {
        return bytes == 8 ? HDF5Constants.H5T_IEEE_F64LE : HDF5Constants.H5T_IEEE_F32LE;
    }

    private static long twoByteFloat(long exponentBits, Handles handles) {
        long type = handles.type(H5.H5Tcopy(HDF5Constants.H5T_IEEE_F32LE));
        H5.H5Tset_fields(type, 15L, 15 - exponentBits, exponentBits, 0L, 15 - exponentBits);
        H5.H5Tset_size(type, 2L);
        H5.H5Tset_ebias(type, (1L << (exponentBits - 1)) - 1);
        return type;
    }

    /** The compound that h5py reads as complex numbers. */
    private static long complex(int partBytes, Handles handles) {
        long type = handles.type(H5.H5Tcreate(HDF5Constants.H5T_COMPOUND, 2L * partBytes));
        H5.H5Tinsert(type, "r", 0, ieee(partBytes));
        H5.H5Tinsert(type, "i", partBytes, ieee(partBytes));
        return type;
    }

    /** The type of ours that is stored in just this way, if there is one. */
    static Optional<Hdf5Type> writtenAs(long stored, Handles handles) {
        Hdf5Type described = describe(stored, handles);
        return Stream.of(described, Hdf5Type.BFLOAT16, new Hdf5Type(Kind.COMPLEX, described.bytes()))
                .filter(type -> DatasetSpec.isWritable(type) && H5.H5Tequal(stored, create(type, handles)))
                .findFirst();
    }

    /** Whether it is one of our numbers, in big-endian order. */
    static boolean isSwapped(long stored, Handles handles) {
        int family = H5.H5Tget_class(stored);
        if ((family != HDF5Constants.H5T_INTEGER && family != HDF5Constants.H5T_FLOAT)
                || H5.H5Tget_order(stored) != HDF5Constants.H5T_ORDER_BE) {
            return false;
        }
        long little = handles.type(H5.H5Tcopy(stored));
        H5.H5Tset_order(little, HDF5Constants.H5T_ORDER_LE);
        return writtenAs(little, handles).equals(Optional.of(describe(stored, handles)));
    }

    /** What a type is that cannot be read. */
    static String unreadable(long type) {
        int family = H5.H5Tget_class(type);
        if (family == HDF5Constants.H5T_REFERENCE) {
            return H5.H5Tequal(type, HDF5Constants.H5T_STD_REF_OBJ) ? "object reference" : "region reference";
        }
        return family == HDF5Constants.H5T_TIME ? "HDF5 time" : "HDF5 class " + family;
    }

    private static long integer(int bytes, int sign, Handles handles) {
        long type = handles.type(H5.H5Tcopy(HDF5Constants.H5T_STD_I64LE));
        H5.H5Tset_size(type, bytes);
        H5.H5Tset_sign(type, sign);
        return type;
    }

    private static long truth(Handles handles) {
        long type = handles.type(H5.H5Tenum_create(HDF5Constants.H5T_STD_I8LE));
        for (int value = 0; value < TRUTH.size(); value++) {
            H5.H5Tenum_insert(type, TRUTH.get(value), new byte[] {(byte) value});
        }
        return type;
    }

    private static long text(int bytes, Handles handles) {
        long type = handles.type(H5.H5Tcopy(HDF5Constants.H5T_C_S1));
        H5.H5Tset_cset(type, HDF5Constants.H5T_CSET_UTF8);
        if (bytes == 0) {
            H5.H5Tset_size(type, HDF5Constants.H5T_VARIABLE);
        } else {
            H5.H5Tset_size(type, bytes);
            H5.H5Tset_strpad(type, HDF5Constants.H5T_STR_NULLPAD);
        }
        return type;
    }

    /** What a type found in a file is. An enumeration other than the boolean one counts as its integers. */
    static Hdf5Type describe(long type, Handles handles) {
        int family = H5.H5Tget_class(type);
        int bytes = (int) H5.H5Tget_size(type);
        if (family == HDF5Constants.H5T_FLOAT) {
            return new Hdf5Type(Kind.FLOAT, bytes);
        }
        if (family == HDF5Constants.H5T_INTEGER) {
            return new Hdf5Type(H5.H5Tget_sign(type) == HDF5Constants.H5T_SGN_2 ? Kind.SIGNED : Kind.UNSIGNED, bytes);
        }
        if (family == HDF5Constants.H5T_BITFIELD || family == HDF5Constants.H5T_OPAQUE) {
            return new Hdf5Type(family == HDF5Constants.H5T_OPAQUE ? Kind.OPAQUE : Kind.UNSIGNED, bytes);
        }
        if (family == HDF5Constants.H5T_STRING) {
            return new Hdf5Type(Kind.TEXT, H5.H5Tis_variable_str(type) ? 0 : bytes);
        }
        if (family == HDF5Constants.H5T_ENUM) {
            return members(type).equals(TRUTH)
                    ? Hdf5Type.BOOLEAN
                    : describe(handles.type(H5.H5Tget_super(type)), handles);
        }
        return new Hdf5Type(family == HDF5Constants.H5T_COMPOUND ? Kind.COMPOUND : Kind.OTHER, bytes);
    }

    /** The names of the members of a compound type or an enumeration. */
    static List<String> members(long type) {
        return IntStream.range(0, H5.H5Tget_nmembers(type))
                .mapToObj(i -> H5.H5Tget_member_name(type, i))
                .toList();
    }

    /**
     * Whether the library has made a finite number infinite, as it does silently where the number is too large.
     *
     * @param readAs reads the same values again, as a type of eight bytes
     */
    static boolean overflowed(int count, IntToDoubleFunction values, LongFunction<double[]> readAs) {
        if (IntStream.range(0, count).mapToDouble(values).noneMatch(Double::isInfinite)) {
            return false;
        }
        try (Handles handles = new Handles()) {
            // With 19 bits of exponent nothing overflows, and the bits are a finite double if the number is finite.
            long wide = handles.type(H5.H5Tcopy(HDF5Constants.H5T_IEEE_F64LE));
            H5.H5Tset_fields(wide, 63L, 44L, 19L, 0L, 44L);
            H5.H5Tset_ebias(wide, (1L << 18) - 1);
            double[] stored = readAs.apply(wide);
            return IntStream.range(0, count)
                    .anyMatch(i -> Double.isInfinite(values.applyAsDouble(i)) && Double.isFinite(stored[i]));
        }
    }

    /** Whether values of this type hold addresses when they are in memory. */
    static boolean holdsAddresses(long type) {
        int family = H5.H5Tget_class(type);
        try (Handles handles = new Handles()) {
            if (family == HDF5Constants.H5T_COMPOUND) {
                return IntStream.range(0, H5.H5Tget_nmembers(type))
                        .anyMatch(i -> holdsAddresses(handles.type(H5.H5Tget_member_type(type, i))));
            }
            return family == HDF5Constants.H5T_ARRAY
                    ? holdsAddresses(handles.type(H5.H5Tget_super(type)))
                    : family == HDF5Constants.H5T_VLEN
                            || (family == HDF5Constants.H5T_STRING && H5.H5Tis_variable_str(type));
        }
    }
}
