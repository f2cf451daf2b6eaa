package io.github.camelmpi.sweep.search.sampling;

import io.github.camelmpi.sweep.solver.Solver;
import io.github.camelmpi.sweep.solver.Tried;
import io.github.camelmpi.sweep.space.Point;
import io.github.camelmpi.sweep.space.SearchSpace;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** Independent draws from the domains. */
public record RandomSolver(SearchSpace space, RandomGenerator random) implements Solver {

    @Override
    public Optional<Point> ask(Tried tried) {
        return Optional.of(space.sample(random));
    }
}
