package io.github.camelmpi.hdf5.publish;

/** What a write does if its file exists. The first three names are those of Camel's file component. */
public enum FileExist {
    /** Replaces it. */
    Override,
    /** Fails, and leaves it as it is. */
    Fail,
    /** Adds datasets and metadata to what it holds. */
    Append,
    /** Adds rows to its datasets, and what else is new, at a cost that follows the batch. */
    Extend;

    /** Whether the write builds on what the file holds. */
    public boolean keeps() {
        return this == Append || this == Extend;
    }
}
