package io.github.camelmpi.api;

import java.nio.file.Path;
import java.util.Optional;

/**
 * What a {@link WriteTask} puts in its file. Paths are absolute or relative to the root, and missing groups are
 * created.
 *
 * <p>A metadata value is a string, a boolean, a boxed number, an {@link java.time.Instant}, or a one-dimensional array
 * of primitives or strings. Strings are stored as UTF-8 of variable length. Any rank may give metadata; ranks that give
 * the same item must give the same value.
 */
public interface Hdf5Layout {

    /** Stands for a row count that is not known in advance. Such rows wait in a temporary file until all are counted. */
    long UNKNOWN_ROWS = -1;

    /**
     * Declares a dataset that all ranks share. Every rank must declare it, with the same type and row shape.
     *
     * @param rows how many rows this rank will write, or {@link #UNKNOWN_ROWS}
     * @param rowShape the other dimensions: none for a vector, the width for a matrix
     */
    RowSink dataset(String path, Hdf5Type type, long rows, int... rowShape);

    /**
     * Declares a tensor that this rank holds, whole or in part; ranks without it say nothing. The parts of several ranks
     * are joined along the first axis.
     *
     * @param shape the shape of this rank's part; none for a scalar
     */
    RowSink tensor(String path, Hdf5Type type, long... shape);

    /**
     * Declares an index of ragged data: N ids as uint64 and N + 1 offsets as int64, so that item i owns the rows from
     * {@code offsets[i]} up to {@code offsets[i + 1]}. Every rank must declare it.
     *
     * @param data the dataset whose rows the items must add up to, on each rank
     */
    RaggedIndex index(String idsPath, String offsetsPath, RowSink data);

    /** Adds a small dataset that holds one metadata value. */
    void value(String path, Object value);

    /** Sets an attribute of a dataset or a group. A path that names nothing else becomes a group. */
    void attribute(String path, String name, Object value);

    /**
     * The file that this write adds to, with {@code fileExist=Append} or {@code Extend}, if there is one. Metadata that it holds with
     * another value is an error, and under {@code Append} so is a dataset that it holds.
     */
    Optional<Path> existingFile();

    /** A folder that all ranks of the write share, for temporary files. It is beside the file, and goes when the write ends. */
    @Internal
    Path scratchFolder();
}
