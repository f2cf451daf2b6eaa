/** The producers and options of {@code mpi:write} and {@code mpi:read}. Internal. */
@NullMarked
package io.github.camelmpi.component.hdf5;

import org.jspecify.annotations.NullMarked;
