/** Writes your own weights as a SONATA file. Public. */
@NullMarked
package io.github.camelmpi.weights.sonata;

import org.jspecify.annotations.NullMarked;
