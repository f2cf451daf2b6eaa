/** Divides a morphology into the compartments that the simulator gives it. Internal. */
@NullMarked
package io.github.camelmpi.weights.discretise;

import org.jspecify.annotations.NullMarked;
