package io.github.camelmpi.hdf5.layout;

import io.github.camelmpi.hdf5.file.DatasetSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds room for the rows of a write, and makes the draft. Only the first rank has one. */
interface RowStorage {

    /** Checks the datasets against the file that is there. Those of unknown size have a negative number of rows. */
    void check(FilePlan plan);

    /**
     * Takes room for those datasets that can have it now, and returns where their new rows start in {@link #rowsFile}.
     * After the last call the draft exists, and has every dataset that is not compressed.
     *
     * @param waiting the datasets that have no room yet
     */
    Map<String, Long> reserve(List<DatasetSpec> waiting, boolean last) throws IOException;

    /** The file into which the ranks write. */
    Path rowsFile();

    /** How many rows of a dataset the file has before this write. */
    default long rowsBefore(String path) {
        return 0;
    }

    static Map<String, Long> byPath(List<DatasetSpec> datasets, long[] starts) {
        return IntStream.range(0, starts.length)
                .boxed()
                .collect(Collectors.toMap(i -> datasets.get(i).path(), i -> starts[i]));
    }
}
