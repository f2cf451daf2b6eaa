/** Turns a compartment into its row of weights. Internal, but for {@code LineSources}. */
@NullMarked
package io.github.camelmpi.weights.kernel;

import org.jspecify.annotations.NullMarked;
