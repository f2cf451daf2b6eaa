package io.github.camelmpi.hdf5.jhdf5;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.systemsx.cisd.hdf5.hdf5lib.HDFHelper;
import hdf.hdf5lib.H5;
import hdf.hdf5lib.HDF5Constants;
import io.github.camelmpi.support.TextDecoder;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/** Turns what the library has read into Java's booleans and strings, and checks its numbers. */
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
            if (texts[i].indexOf('\uFFFD') >= 0) {
                // NumPy stores bytes of any encoding.
                texts[i] =
                        TextDecoder.decode("a string of the dataset", Arrays.copyOfRange(bytes, start, start + length));
            }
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
