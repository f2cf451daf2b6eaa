package io.github.camelmpi.sweep.search.sampling;

import io.github.camelmpi.sweep.search.common.Randomness;
import io.github.camelmpi.sweep.solver.Solver;
import io.github.camelmpi.sweep.solver.Tried;
import io.github.camelmpi.sweep.space.Point;
import io.github.camelmpi.sweep.space.SearchSpace;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** Independent draws from the domains. */
public final class RandomSolver implements Solver {

    private final SearchSpace space;
    private final RandomGenerator random;

    public RandomSolver(SearchSpace space, long seed) {
        this.space = space;
        this.random = Randomness.generator(seed);
    }

    @Override
    public Optional<Point> ask(Tried tried) {
        return Optional.of(space.sample(random));
    }
}
