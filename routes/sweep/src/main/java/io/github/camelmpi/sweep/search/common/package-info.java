/** What the families of solvers share: coordinates, observations and randomness. Internal. */
@NullMarked
package io.github.camelmpi.sweep.search.common;

import org.jspecify.annotations.NullMarked;
