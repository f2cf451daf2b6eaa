/** The solvers that do not learn: grid, random and quasi-random. Internal. */
@NullMarked
package io.github.camelmpi.sweep.search.sampling;

import org.jspecify.annotations.NullMarked;
