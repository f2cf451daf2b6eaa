/** Reads and interpolates the fields that Sim4Life exports, on the ranks. Internal. */
@NullMarked
package io.github.camelmpi.weights.field;

import org.jspecify.annotations.NullMarked;
