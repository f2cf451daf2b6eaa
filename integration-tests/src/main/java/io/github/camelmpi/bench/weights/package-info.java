/** Benchmarks of the weight export, whose peer is {@code peers/weights_numpy.py}. Internal. */
@NullMarked
package io.github.camelmpi.bench.weights;

import org.jspecify.annotations.NullMarked;
