/** The {@code mpi-sweep:} endpoint, which minimises a task's result. Public. */
@NullMarked
package io.github.camelmpi.sweep;

import org.jspecify.annotations.NullMarked;
