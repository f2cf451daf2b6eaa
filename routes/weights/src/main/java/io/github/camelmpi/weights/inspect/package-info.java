/** Summarises, validates and draws a weights file, as tasks. Internal. */
@NullMarked
package io.github.camelmpi.weights.inspect;

import org.jspecify.annotations.NullMarked;
