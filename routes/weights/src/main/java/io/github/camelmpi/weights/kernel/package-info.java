/** Turns a compartment into its row of weights. Internal. */
@NullMarked
package io.github.camelmpi.weights.kernel;

import org.jspecify.annotations.NullMarked;
