package io.github.camelmpi.api;

import java.util.List;

/**
 * A dataset or a part of one, valid while its {@link Hdf5Reader} is open. Values come as flat arrays, row after row,
 * however the file stores them: contiguous, chunked or compressed, in either byte order.
 */
public interface Hdf5Dataset {

    /** Its absolute path in the file. */
    String path();

    Hdf5Type type();

    /** Its dimensions, followed by those of its values if these are arrays; none for a scalar. */
    long[] shape();

    /** The members of a compound type in their order, such as {@code r} and {@code i} of a complex number; else none. */
    List<String> fields();

    /** One member of a compound type. */
    Hdf5Dataset field(String name);

    /** A run of rows: a part along the first axis. A scalar counts as one row. */
    Hdf5Dataset rows(long first, long count);

    /** A box, given by its corner and size along every axis. */
    Hdf5Dataset slab(long[] start, long[] count);

    /** Reads numbers of any type as doubles. */
    double[] doubles();

    /** Reads numbers of any type as floats. */
    float[] floats();

    /**
     * Reads integers, booleans, enumerations or bit fields.
     *
     * @throws InvalidInputException for a uint64 from 2^63 up, which no {@code long} holds
     */
    long[] longs();

    /** As {@link #longs}, but a uint64 from 2^63 up keeps its bits, for {@link Long#toUnsignedString} and its kin. */
    long[] longBits();

    /** Reads text of fixed or variable length, without its padding. */
    String[] strings();

    /** Reads opaque values, text of fixed width or numbers as the file stores them, byte for byte. */
    byte[] bytes();

    /**
     * Reads the values into the smallest array that holds their type: {@code double[]}, {@code float[]}, {@code
     * long[]}, {@code int[]}, {@code short[]}, {@code byte[]}, {@code boolean[]} or {@code String[]}. It refuses
     * what {@link #longs} refuses. Opaque values come as {@code byte[][]}, and sequences as an {@code Object[]} with such
     * an array for each.
     */
    Object values();
}
