/** The {@code mpi-weights:} endpoint, and its readers and line sources for tasks of your own. Public. */
@NullMarked
package io.github.camelmpi.weights;

import org.jspecify.annotations.NullMarked;
