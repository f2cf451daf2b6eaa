/** Bayesian optimisation with Gaussian processes. Internal. */
@NullMarked
package io.github.camelmpi.sweep.search.gp;

import org.jspecify.annotations.NullMarked;
