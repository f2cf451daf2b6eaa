/** Reads cells from a segments file, or from placed SWC morphologies. Internal. */
@NullMarked
package io.github.camelmpi.weights.input.circuit;

import org.jspecify.annotations.NullMarked;
