/** Reads electrodes, segments, cells and morphologies as people save them. Internal, but for {@code Inputs}. */
@NullMarked
package io.github.camelmpi.weights.input;

import org.jspecify.annotations.NullMarked;
