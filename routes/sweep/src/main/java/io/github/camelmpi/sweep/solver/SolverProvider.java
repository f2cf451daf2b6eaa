package io.github.camelmpi.sweep.solver;

import io.github.camelmpi.sweep.space.SearchSpace;

/**
 * Adds a solver. Name the class in {@code META-INF/services/io.github.camelmpi.sweep.solver.SolverProvider}; a sweep
 * then finds it by {@link #name}.
 */
public interface SolverProvider {

    String name();

    /**
     * A solver for one sweep.
     *
     * @param seed the source of all its randomness
     * @param budget how many trials the sweep will have in all, or {@link Long#MAX_VALUE} if that is open
     */
    Solver create(SearchSpace space, long seed, long budget);
}
