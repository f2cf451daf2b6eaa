/** Calls the HDF5 library through {@code hdf.hdf5lib}, the API that jhdf5 and the HDF Group's bindings share. Internal. */
@NullMarked
package io.github.camelmpi.hdf5.library;

import org.jspecify.annotations.NullMarked;
