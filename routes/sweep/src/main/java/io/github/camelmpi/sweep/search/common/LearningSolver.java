package io.github.camelmpi.sweep.search.common;

import io.github.camelmpi.sweep.solver.Solver;
import io.github.camelmpi.sweep.space.Point;
import io.github.camelmpi.sweep.space.SearchSpace;
import java.util.random.RandomGenerator;

/** A solver that keeps the finished trials, and works in the unit cube. */
public abstract class LearningSolver implements Solver {

    protected final UnitCube cube;
    protected final RandomGenerator random;
    protected final UntriedPoints untried;
    protected final Observations history = new Observations();

    protected LearningSolver(SearchSpace space, long seed) {
        cube = new UnitCube(space);
        random = Randomness.generator(seed);
        untried = new UntriedPoints(space, random);
    }

    @Override
    public final void tell(Point point, double loss) {
        Observation result = new Observation(cube.coordinates(point), loss);
        history.add(result);
        learn(point, result);
    }

    /** Takes a finished trial, which is in the history already. */
    protected void learn(Point point, Observation result) {}
}
