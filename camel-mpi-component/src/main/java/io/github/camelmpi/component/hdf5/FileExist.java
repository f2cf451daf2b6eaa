package io.github.camelmpi.component.hdf5;

/** What a write does if its file exists. The names are those of Camel's file component. */
public enum FileExist {
    /** Replaces it. */
    Override,
    /** Fails, and leaves it as it is. */
    Fail,
    /** Adds datasets and metadata to what it holds. */
    Append
}
