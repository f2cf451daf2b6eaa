/** Reads morphologies in Neurolucida ASC, H5 and SWC. Internal. */
@NullMarked
package io.github.camelmpi.weights.input.morphology;

import org.jspecify.annotations.NullMarked;
