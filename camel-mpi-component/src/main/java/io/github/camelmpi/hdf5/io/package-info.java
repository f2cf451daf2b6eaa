/** Gets blocks of bytes to storage: MPI-IO, preallocation and syncs. Internal. */
@NullMarked
package io.github.camelmpi.hdf5.io;

import org.jspecify.annotations.NullMarked;
