/** The built-in solvers, and the search that guards any solver. Internal. */
@NullMarked
package io.github.camelmpi.sweep.search;

import org.jspecify.annotations.NullMarked;
