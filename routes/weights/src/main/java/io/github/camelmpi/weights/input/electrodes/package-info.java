/** Reads electrodes from CSV, JSON or a message's body. Internal. */
@NullMarked
package io.github.camelmpi.weights.input.electrodes;

import org.jspecify.annotations.NullMarked;
