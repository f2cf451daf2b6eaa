/** The {@code mpi-weights:} endpoint. Its options, headers and listener are public. */
@NullMarked
package io.github.camelmpi.weights;

import org.jspecify.annotations.NullMarked;
