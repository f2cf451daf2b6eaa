/** What {@code mpi:write} and {@code mpi:read} do on the host: options, input, and publishing the file. Internal. */
@NullMarked
package io.github.camelmpi.component.hdf5;

import org.jspecify.annotations.NullMarked;
