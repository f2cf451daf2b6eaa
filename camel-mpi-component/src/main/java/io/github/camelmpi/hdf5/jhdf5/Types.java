package io.github.camelmpi.hdf5.jhdf5;

import hdf.hdf5lib.H5;
import hdf.hdf5lib.HDF5Constants;
import io.github.camelmpi.api.Hdf5Type;
import io.github.camelmpi.api.Hdf5Type.Kind;
import java.util.List;
import java.util.stream.IntStream;

/** Translates between our types and the library's. */
final class Types {

    private static final List<String> TRUTH = List.of("FALSE", "TRUE");

    private Types() {}

    /** The library's little-endian type. */
    static long create(Hdf5Type type, Handles handles) {
        return switch (type.kind()) {
            case FLOAT -> type.bytes() == 8 ? HDF5Constants.H5T_IEEE_F64LE : HDF5Constants.H5T_IEEE_F32LE;
            case SIGNED, TIME -> integer(type.bytes(), HDF5Constants.H5T_SGN_2, handles);
            case UNSIGNED -> integer(type.bytes(), HDF5Constants.H5T_SGN_NONE, handles);
            case BOOLEAN -> truth(handles);
            case TEXT -> text(type.bytes(), handles);
            case COMPOUND, OTHER -> throw new IllegalArgumentException("there is no one type for " + type);
        };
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
}
