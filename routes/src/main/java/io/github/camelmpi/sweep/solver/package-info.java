/** Chooses the points of a sweep: the solvers, the interface for adding one, and the search that guards them. Public. */
@NullMarked
package io.github.camelmpi.sweep.solver;

import org.jspecify.annotations.NullMarked;
