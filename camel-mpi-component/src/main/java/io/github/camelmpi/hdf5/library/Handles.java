package io.github.camelmpi.hdf5.library;

import hdf.hdf5lib.H5;
import hdf.hdf5lib.HDF5Constants;
import java.util.ArrayDeque;
import java.util.Deque;

/** The library's identifiers that one piece of work has opened. They are closed together, last first. */
final class Handles implements AutoCloseable {

    private static final String USE_LOCKS = "use_file_locking";

    private final Deque<Runnable> closers = new ArrayDeque<>();

    long file(long id) {
        closers.push(() -> H5.H5Fclose(id));
        return id;
    }

    NativeReader reader(NativeReader reader) {
        closers.push(reader::close);
        return reader;
    }

    /** Properties for opening a file without locking it. Before HDF5 1.10.7 only the environment can ask for that. */
    long unlockedAccess() {
        long access = properties(H5.H5Pcreate(HDF5Constants.H5P_FILE_ACCESS));
        // What H5Pset_file_locking sets, which jhdf5 lacks.
        if (H5.H5Pexist(access, USE_LOCKS)) {
            H5.H5Pset(access, USE_LOCKS, 0);
        }
        return access;
    }

    /** A group or a dataset. */
    long object(long id) {
        closers.push(() -> H5.H5Oclose(id));
        return id;
    }

    long attribute(long id) {
        closers.push(() -> H5.H5Aclose(id));
        return id;
    }

    long type(long id) {
        closers.push(() -> H5.H5Tclose(id));
        return id;
    }

    long space(long id) {
        closers.push(() -> H5.H5Sclose(id));
        return id;
    }

    /** A new dataspace; scalar if the shape has no axis. */
    long space(long[] shape) {
        return space(
                shape.length == 0
                        ? H5.H5Screate(HDF5Constants.H5S_SCALAR)
                        : H5.H5Screate_simple(shape.length, shape, null));
    }

    long properties(long id) {
        closers.push(() -> H5.H5Pclose(id));
        return id;
    }

    @Override
    public void close() {
        // Each call clears the error stack, from which a failure that is on its way out is explained.
        long errors =
                closers.isEmpty() || H5.H5Eget_num(HDF5Constants.H5E_DEFAULT) == 0 ? 0 : H5.H5Eget_current_stack();
        while (!closers.isEmpty()) {
            closers.pop().run();
        }
        if (errors != 0) {
            H5.H5Eset_current_stack(errors);
        }
    }
}
