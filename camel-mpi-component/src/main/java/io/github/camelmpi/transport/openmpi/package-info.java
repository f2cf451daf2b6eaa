/** MPI through Open MPI's Java bindings. Internal. */
@NullMarked
package io.github.camelmpi.transport.openmpi;

import org.jspecify.annotations.NullMarked;
