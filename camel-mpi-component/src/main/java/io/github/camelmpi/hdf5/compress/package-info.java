/** Compresses the rows of a write on all ranks. Internal. */
@NullMarked
package io.github.camelmpi.hdf5.compress;

import org.jspecify.annotations.NullMarked;
