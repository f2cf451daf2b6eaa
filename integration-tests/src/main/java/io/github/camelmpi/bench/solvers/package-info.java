/** Measures how well and how fast the solvers search. Internal. */
@NullMarked
package io.github.camelmpi.bench.solvers;

import org.jspecify.annotations.NullMarked;
