/** The values of parameters and results: their written forms, and their JSON. */
@NullMarked
package io.github.camelmpi.sweep.value;

import org.jspecify.annotations.NullMarked;
