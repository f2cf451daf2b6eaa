package io.github.camelmpi.hdf5.library;

import hdf.hdf5lib.H5;
import java.nio.file.Files;
import java.nio.file.Path;

/** Checks the external storage of a dataset. The library reads zeros past the end of such a file. */
final class ExternalStorage {

    private static final int MAX_NAME = 4096;

    private ExternalStorage() {}

    /** Checks the files that hold the dataset's bytes from {@code first} until {@code end}. */
    static void check(NativeReader file, String path, long creation, long first, long end) {
        int pieces = H5.H5Pget_external_count(creation);
        long position = 0;
        for (int piece = 0; piece < pieces && position < end; piece++) {
            String[] name = {""};
            long[] offsetAndSize = new long[2];
            H5.H5Pget_external(creation, piece, MAX_NAME, name, offsetAndSize);
            // An unlimited size is negative here.
            long used = offsetAndSize[1] < 0 ? end - position : Math.min(offsetAndSize[1], end - position);
            position += used;
            Path raw = SourceSearch.rawFile(name[0], file.path());
            long needed = offsetAndSize[0] + used;
            long size = raw.toFile().length();
            if (position > first && size < needed) {
                throw file.invalid(
                        path + " keeps its values in " + raw + ", which "
                                + (Files.exists(raw)
                                        ? "is cut short: it has " + size + " bytes, expected at least " + needed
                                        : "is missing; for a name relative to the HDF5 file, set HDF5_EXTFILE_PREFIX=${ORIGIN}"));
            }
        }
    }
}
