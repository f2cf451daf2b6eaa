/** Reads electrodes, segments, cells and morphologies as people save them. Internal. */
@NullMarked
package io.github.camelmpi.weights.input;

import org.jspecify.annotations.NullMarked;
