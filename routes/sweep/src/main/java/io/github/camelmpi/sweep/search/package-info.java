/** Finds solvers by name and runs them. Each family of solvers has a package below. Internal. */
@NullMarked
package io.github.camelmpi.sweep.search;

import org.jspecify.annotations.NullMarked;
