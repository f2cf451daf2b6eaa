package io.github.camelmpi.hdf5.library;

import hdf.hdf5lib.H5;
import hdf.hdf5lib.exceptions.HDF5LibraryException;
import io.github.camelmpi.hdf5.file.Hdf5Libraries;

/**
 * The few calls in which jhdf5 and the HDF Group's bindings differ. The latter's Java layer cannot pass values of
 * variable length as bytes, so these go through its C layer. Such bytes hold addresses: see {@link NativeMemory}.
 */
interface Bindings {

    /** Those that supply this class loader's {@link H5}. */
    Bindings LOADED =
            Hdf5Libraries.isJhdf5(Bindings.class.getClassLoader()) ? new Jhdf5Bindings() : new HdfGroupBindings();

    void readDataset(long dataset, long type, long memory, long selection, byte[] into);

    void readAttribute(long attribute, long type, byte[] into);

    void writeAttribute(long attribute, long type, byte[] values);

    void writeAttribute(long attribute, long type, String[] texts);

    /** Frees what a read has allocated for values of variable length. */
    void reclaim(long type, long space, byte[] values);

    /** The descriptions on the error stack of a call that has just failed. */
    String errorStack(HDF5LibraryException failure);
}
