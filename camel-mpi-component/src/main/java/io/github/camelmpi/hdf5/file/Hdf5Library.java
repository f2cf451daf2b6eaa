package io.github.camelmpi.hdf5.file;

import java.nio.file.Path;
import java.util.List;

/** The serial HDF5 library. Any thread may call it. */
public interface Hdf5Library {

    Hdf5File open(Path file);

    /** Creates an empty file, where there is none. */
    void create(Path file);

    /**
     * Adds datasets and metadata to a file. The datasets get their room but no values, so that
     * the ranks can write those as plain bytes.
     *
     * @return where each dataset starts in the file; 0 for an empty one
     */
    long[] layOut(Path file, List<DatasetSpec> datasets, List<MetadataItem> metadata);
}
