package io.github.camelmpi.sweep.search.common;

import io.github.camelmpi.sweep.solver.Evaluation;
import io.github.camelmpi.sweep.solver.Solver;
import io.github.camelmpi.sweep.solver.Tried;
import io.github.camelmpi.sweep.space.Point;
import io.github.camelmpi.sweep.space.SearchSpace;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** A solver that keeps the finished trials, and works in the unit cube. */
public abstract class LearningSolver implements Solver {

    protected final UnitCube cube;
    protected final RandomGenerator random;
    protected final UntriedPoints untried;
    protected final Observations history = new Observations();
    private final FailedChoices failedChoices;

    protected LearningSolver(SearchSpace space, long seed) {
        cube = new UnitCube(space);
        random = Randomness.generator(seed);
        untried = new UntriedPoints(space, random);
        failedChoices = new FailedChoices(cube, history);
    }

    @Override
    public final Optional<Point> ask(Tried tried) {
        return failedChoices.retry(tried, random).or(() -> propose(tried));
    }

    @Override
    public final void tell(Point point, double loss) {
        tell(point, Evaluation.of(loss));
    }

    @Override
    public final void tell(Point point, Evaluation evaluation) {
        Observation result = new Observation(cube.coordinates(point), evaluation);
        history.add(result);
        failedChoices.learn(result);
        learn(point, result);
    }

    /** As {@link #ask}. */
    protected abstract Optional<Point> propose(Tried tried);

    /** Takes a finished trial, which is in the history already. */
    protected void learn(Point point, Observation result) {}
}
