package io.github.camelmpi.api;

/** Says which rows of a dataset belong to which item. See {@link Hdf5Layout#index}. */
@FunctionalInterface
public interface RaggedIndex {

    /** Adds this rank's next item, which owns its next {@code rows} rows. The id is taken as unsigned. */
    void add(long id, long rows);
}
