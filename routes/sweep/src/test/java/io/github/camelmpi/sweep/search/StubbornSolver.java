package io.github.camelmpi.sweep.search;

import io.github.camelmpi.sweep.solver.Solver;
import io.github.camelmpi.sweep.solver.SolverProvider;
import io.github.camelmpi.sweep.space.SearchSpace;
import java.util.Optional;

/** A user's solver that knows only one point. */
public final class StubbornSolver implements SolverProvider {

    @Override
    public String name() {
        return "stubborn";
    }

    @Override
    public Solver create(SearchSpace space, long seed, long budget) {
        return tried -> Optional.of(space.pointAt(new double[space.dimensions()]));
    }
}
