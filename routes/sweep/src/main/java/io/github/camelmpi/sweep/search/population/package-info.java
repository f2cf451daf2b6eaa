/** The solvers that evolve a population: CMA-ES and the particle swarm. Internal. */
@NullMarked
package io.github.camelmpi.sweep.search.population;

import org.jspecify.annotations.NullMarked;
