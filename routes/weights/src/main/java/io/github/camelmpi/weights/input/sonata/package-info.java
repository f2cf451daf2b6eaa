/** Reads the files of a SONATA circuit, and a simulator's compartment report. Internal. */
@NullMarked
package io.github.camelmpi.weights.input.sonata;

import org.jspecify.annotations.NullMarked;
