package io.github.camelmpi.hdf5.library;

import static hdf.hdf5lib.HDF5Constants.H5P_DEFAULT;

import hdf.hdf5lib.H5;
import hdf.hdf5lib.exceptions.HDF5Exception;
import hdf.hdf5lib.exceptions.HDF5LibraryException;

/** jhdf5. Two of its methods are called by name, since this is compiled against the HDF Group's bindings. */
final class Jhdf5Bindings implements Bindings {

    @Override
    public void readDataset(long dataset, long type, long memory, long selection, byte[] into) {
        H5.H5Dread(dataset, type, memory, selection, H5P_DEFAULT, into);
    }

    @Override
    public void readAttribute(long attribute, long type, byte[] into) {
        H5.H5Aread(attribute, type, into);
    }

    @Override
    public void writeAttribute(long attribute, long type, byte[] values) {
        H5.H5Awrite(attribute, type, values);
    }

    @Override
    public void writeAttribute(long attribute, long type, String[] texts) {
        try {
            H5.class
                    .getMethod("H5AwriteVL", long.class, long.class, String[].class)
                    .invoke(null, attribute, type, texts);
        } catch (ReflectiveOperationException e) {
            throw e.getCause() instanceof HDF5Exception failure ? failure : new IllegalStateException(e);
        }
    }

    @Override
    @SuppressWarnings("deprecation") // HDF5 1.10 lacks its successor.
    public void reclaim(long type, long space, byte[] values) {
        H5.H5Dvlen_reclaim(type, space, H5P_DEFAULT, values);
    }

    @Override
    public String errorStack(HDF5LibraryException failure) {
        try {
            return String.valueOf(HDF5LibraryException.class
                    .getMethod("getHDF5ErrorStackAsString")
                    .invoke(failure));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
