package io.github.camelmpi.hdf5.jhdf5;

import hdf.hdf5lib.H5;
import hdf.hdf5lib.HDF5Constants;
import java.util.ArrayDeque;
import java.util.Deque;

/** The library's identifiers that one piece of work has opened. They are closed together, last first. */
final class Handles implements AutoCloseable {

    private final Deque<Runnable> closers = new ArrayDeque<>();

    long file(long id) {
        closers.push(() -> H5.H5Fclose(id));
        return id;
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
        while (!closers.isEmpty()) {
            closers.pop().run();
        }
    }
}
