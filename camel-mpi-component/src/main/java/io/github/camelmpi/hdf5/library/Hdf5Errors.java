package io.github.camelmpi.hdf5.library;

import hdf.hdf5lib.H5;
import hdf.hdf5lib.exceptions.HDF5Exception;
import hdf.hdf5lib.exceptions.HDF5LibraryException;
import java.util.regex.Pattern;

/** Tells the cause of a failed call. The library has no codes for these causes, only the text of its error stack. */
final class Hdf5Errors {

    /**
     * What each call of the Java layer locks. The library is not thread-safe and has one error stack, which any call
     * clears, so hold this from a call until its failure is explained.
     */
    static final Object LOCK = H5.class;

    static final String LACKING_FILTER =
            "which this HDF5 library lacks: save it with gzip, or put that filter's plugin on HDF5_PLUGIN_PATH";

    /** EWOULDBLOCK on Linux and on macOS; any other errno of a lock is the file system's. */
    private static final Pattern HELD = Pattern.compile("unable to lock file, errno = (11|35),");

    private static final Pattern NO_LOCKS = Pattern.compile("unable to lock file|locking flag values don't match");
    private static final Pattern TOO_NEW = Pattern.compile(
            "(bad|wrong|unknown) [\\w -]*version|version out of bounds|unknown (datatype class|message)");

    private Hdf5Errors() {}

    static boolean isForLackOfLocks(HDF5Exception failure) {
        String stack = stack(failure);
        return NO_LOCKS.matcher(stack).find() && !HELD.matcher(stack).find();
    }

    /** The cause and the remedy, where they are known, and the library's own words. */
    static String explain(HDF5Exception failure) {
        String said = String.valueOf(failure.getMessage())
                .replaceAll("\\[\"\\S+ line \\d+ in \\w+\\(\\): (.*)\"]", "($1)")
                .replaceAll("\\s+", " ")
                .strip();
        String stack = stack(failure);
        String cause;
        if (HELD.matcher(stack).find()) {
            cause = "another process has the file open and locked; close it there, or wait until that process ends";
        } else if (isForLackOfLocks(failure)) {
            cause = "its file system has no locks; set HDF5_USE_FILE_LOCKING=FALSE";
        } else if (stack.contains("already open for write")) {
            cause =
                    "the file is marked as being written; wait for its writer, or if that has died run h5clear -s on it";
        } else if (stack.contains("truncated file")) {
            cause = "the file is cut short; copy or write it again, and wait until that has finished";
        } else if (stack.contains("required filter") || stack.contains("H5PL")) {
            cause = "it is compressed with a filter " + LACKING_FILTER;
        } else if (TOO_NEW.matcher(stack).find()) {
            cause = "its format is too new for this HDF5 library, " + version() + ", unless it is damaged; have it"
                    + " written again in an older format, in h5py with libver=\"earliest\"";
        } else {
            return said;
        }
        return cause + ". HDF5 says: " + said;
    }

    private static String stack(HDF5Exception failure) {
        return failure instanceof HDF5LibraryException library ? Bindings.LOADED.errorStack(library) : "";
    }

    private static String version() {
        int[] version = new int[3];
        H5.H5get_libversion(version);
        return version[0] + "." + version[1] + "." + version[2];
    }
}
