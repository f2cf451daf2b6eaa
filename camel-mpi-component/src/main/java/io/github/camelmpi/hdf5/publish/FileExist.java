package io.github.camelmpi.hdf5.publish;

/** What a write does if its file exists. The names are those of Camel's file component. */
public enum FileExist {
    /** Replaces it. */
    Override,
    /** Fails, and leaves it as it is. */
    Fail,
    /** Adds datasets and metadata to what it holds. */
    Append
}
