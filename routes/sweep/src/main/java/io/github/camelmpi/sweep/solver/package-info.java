/** The interfaces for adding a solver. Public. */
@NullMarked
package io.github.camelmpi.sweep.solver;

import org.jspecify.annotations.NullMarked;
