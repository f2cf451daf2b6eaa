package io.github.camelmpi.api;

/**
 * A rank's contiguous rows of the dataset of {@code mpi:read}. A task that takes this as its input reads them as it
 * likes, for instance piece by piece when they would not fit in memory. It is valid until the task returns.
 */
public interface RowBlock {

    /** This rank's rows, which may be none. */
    Hdf5Dataset data();

    /** The place of the first of them in the whole dataset. */
    long firstRow();

    /** How many rows the whole dataset has. */
    long totalRows();

    /** The open file, for its other datasets and its attributes. */
    Hdf5Reader file();

    /**
     * The body of the exchange, bound to a type.
     *
     * @throws InvalidInputException if there is none
     */
    <T> T input(Class<T> type);
}
