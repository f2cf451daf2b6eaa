/** Gets the machines that a job may use. It knows nothing of MPI. Internal. */
@NullMarked
package io.github.camelmpi.world.allocate;

import org.jspecify.annotations.NullMarked;
