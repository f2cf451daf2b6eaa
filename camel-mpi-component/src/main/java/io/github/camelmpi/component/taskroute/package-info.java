/** Runs the routes from {@code mpi:task:} on the ranks. Internal. */
@NullMarked
package io.github.camelmpi.component.taskroute;

import org.jspecify.annotations.NullMarked;
