/** Electrodes and cells, in µm. Public. */
@NullMarked
package io.github.camelmpi.weights.model;

import org.jspecify.annotations.NullMarked;
