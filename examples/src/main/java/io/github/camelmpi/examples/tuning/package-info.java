/** Tunes a small network that several ranks train together, and exports the winner. An example. */
@NullMarked
package io.github.camelmpi.examples.tuning;

import org.jspecify.annotations.NullMarked;
