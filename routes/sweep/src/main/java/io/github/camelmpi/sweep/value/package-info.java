/** The values of parameters and results: their written forms, their JSON, and unknown names. Internal. */
@NullMarked
package io.github.camelmpi.sweep.value;

import org.jspecify.annotations.NullMarked;
