package io.github.camelmpi.hdf5.library;

import static hdf.hdf5lib.HDF5Constants.H5P_DEFAULT;

import hdf.hdf5lib.H5;
import hdf.hdf5lib.HDF5Constants;
import hdf.hdf5lib.callbacks.H5E_walk_t;
import hdf.hdf5lib.exceptions.HDF5LibraryException;
import java.nio.file.Path;
import java.util.StringJoiner;
import java.util.function.ToIntFunction;
import org.bytedeco.hdf5.global.hdf5;
import org.bytedeco.hdf5.hdf5_java;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Loader;

/** The HDF Group's bindings, as JavaCPP packages them. It unpacks their native libraries into its cache. */
final class HdfGroupBindings implements Bindings {

    HdfGroupBindings() {
        Path bindings = Path.of(Loader.load(hdf5_java.class)).resolveSibling(System.mapLibraryName("hdf5_java"));
        // Otherwise the class H5 looks for what is already loaded, and prints a stack trace.
        System.setProperty(H5.H5PATH_PROPERTY_KEY, bindings.toString());
    }

    @Override
    public void readDataset(long dataset, long type, long memory, long selection, byte[] into) {
        call(into, bytes -> hdf5.H5Dread(dataset, type, memory, selection, H5P_DEFAULT, bytes));
    }

    @Override
    public void readAttribute(long attribute, long type, byte[] into) {
        call(into, bytes -> hdf5.H5Aread(attribute, type, bytes));
    }

    @Override
    public void writeAttribute(long attribute, long type, byte[] values) {
        call(values, bytes -> hdf5.H5Awrite(attribute, type, bytes));
    }

    @Override
    public void writeAttribute(long attribute, long type, String[] texts) {
        H5.H5Awrite_VLStrings(attribute, type, texts);
    }

    @Override
    public void reclaim(long type, long space, byte[] values) {
        call(values, bytes -> hdf5.H5Treclaim(type, space, H5P_DEFAULT, bytes));
    }

    private static void call(byte[] values, ToIntFunction<BytePointer> function) {
        try (BytePointer bytes = new BytePointer(values)) {
            synchronized (Hdf5Errors.LOCK) {
                if (function.applyAsInt(bytes) < 0) {
                    throw new HDF5LibraryException("a transfer of values failed");
                }
            }
            bytes.get(values);
        }
    }

    @Override
    public String errorStack(HDF5LibraryException failure) {
        StringJoiner stack = new StringJoiner("\n");
        H5.H5Ewalk2(
                HDF5Constants.H5E_DEFAULT,
                HDF5Constants.H5E_WALK_DOWNWARD,
                (depth, error, unused) -> {
                    stack.add(error.func_name + ": " + error.desc);
                    return 0;
                },
                new H5E_walk_t() {});
        return stack.toString();
    }
}
