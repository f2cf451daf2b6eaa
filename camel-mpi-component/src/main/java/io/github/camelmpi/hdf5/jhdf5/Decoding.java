package io.github.camelmpi.hdf5.jhdf5;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.systemsx.cisd.hdf5.hdf5lib.HDFHelper;
import hdf.hdf5lib.H5;
import hdf.hdf5lib.HDF5Constants;
import java.util.Arrays;

/** Turns what the library has read into Java's booleans and strings. */
final class Decoding {

    /** The room that a string of variable length takes in memory. */
    static final int POINTER = HDFHelper.getPointerSize();

    private Decoding() {}

    static boolean[] booleans(long[] values) {
        boolean[] truths = new boolean[values.length];
        for (int i = 0; i < values.length; i++) {
            truths[i] = values[i] != 0;
        }
        return truths;
    }

    /** The strings in bytes that were read with the given type. Those of variable length are freed. */
    static String[] strings(byte[] bytes, long type, int count) {
        if (H5.H5Tis_variable_str(type)) {
            return pointedAt(bytes, type, count);
        }
        int width = (int) H5.H5Tget_size(type);
        byte padding = (byte) (H5.H5Tget_strpad(type) == HDF5Constants.H5T_STR_SPACEPAD ? ' ' : 0);
        String[] texts = new String[count];
        for (int i = 0; i < count; i++) {
            int start = i * width;
            int length = 0;
            while (length < width && bytes[start + length] != 0) {
                length++;
            }
            while (length > 0 && bytes[start + length - 1] == padding) {
                length--;
            }
            texts[i] = new String(bytes, start, length, UTF_8);
        }
        return texts;
    }

    private static String[] pointedAt(byte[] pointers, long type, int count) {
        String[] texts = new String[count];
        byte[] none = new byte[POINTER];
        for (int i = 0; i < count; i++) {
            // One pointer at a time, because each call copies the array that it is given.
            byte[] pointer = Arrays.copyOfRange(pointers, i * POINTER, (i + 1) * POINTER);
            texts[i] = Arrays.equals(pointer, none) ? "" : HDFHelper.createVLStrFromCompound(pointer, 0);
        }
        if (count > 0) {
            try (Handles handles = new Handles()) {
                H5.H5Dvlen_reclaim(type, handles.space(new long[] {count}), HDF5Constants.H5P_DEFAULT, pointers);
            }
        }
        return texts;
    }
}
