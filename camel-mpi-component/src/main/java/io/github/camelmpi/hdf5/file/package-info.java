/** What an HDF5 file holds, and the way to the library that lays it out and reads it. Internal. */
@NullMarked
package io.github.camelmpi.hdf5.file;

import org.jspecify.annotations.NullMarked;
