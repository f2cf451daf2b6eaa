/** The built-in tasks behind {@code mpi:write} and {@code mpi:read}. Internal. */
@NullMarked
package io.github.camelmpi.hdf5;

import org.jspecify.annotations.NullMarked;
