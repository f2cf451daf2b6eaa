/** Writing and reading HDF5, checked against h5py. Internal. */
@NullMarked
package io.github.camelmpi.it.hdf5;

import org.jspecify.annotations.NullMarked;
