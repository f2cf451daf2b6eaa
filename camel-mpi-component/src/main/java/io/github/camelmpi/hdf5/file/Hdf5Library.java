package io.github.camelmpi.hdf5.file;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The serial HDF5 library. Any thread may call it. */
public interface Hdf5Library {

    /** Whether a file that exists begins as an HDF5 file does. */
    boolean isHdf5(Path file);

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

    /**
     * Adds datasets that are shuffled and compressed with gzip, and have no chunks yet, and room that belongs to none.
     *
     * @param roomBytes the room for their chunks and chunk indexes
     */
    ChunkedLayout layOutChunked(Path file, List<ChunkGrid> datasets, int level, long roomBytes);

    /**
     * Where {@link #layOutChunked} has put things.
     *
     * @param base the byte of the file from which its addresses count
     * @param headers the address of each dataset's object header
     * @param room the address of the room
     */
    record ChunkedLayout(long base, long[] headers, long room) {}

    /** Makes these rows the file's {@link WriteKeys}. */
    void setKeys(Path file, long[] rows);

    /**
     * Creates the next version of an extended file: all that the present one holds, with its large datasets as virtual
     * ones, and these datasets in the place of those of the same path.
     *
     * @param present the present version, if there is one
     * @param companions those of the present version, and the segment with the new rows
     * @param base the name that the present version gets as a companion, if it must become one
     * @return whether it must
     */
    boolean writeExtended(
            Path draft,
            Optional<Path> present,
            Companions companions,
            String base,
            Map<DatasetSpec, List<Extent>> datasets);

    /** Adds to a draft all of a file that the draft lacks, with nothing left in that file's companions. */
    void copyRest(Path draft, Path from, Companions companions);
}
