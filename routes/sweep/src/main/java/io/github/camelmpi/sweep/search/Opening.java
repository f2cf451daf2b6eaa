package io.github.camelmpi.sweep.search;

import io.github.camelmpi.sweep.solver.Tried;
import io.github.camelmpi.sweep.space.Point;
import io.github.camelmpi.sweep.space.SearchSpace;
import java.util.Optional;

/** The trials before there is enough to learn from: Sobol points, which lean away from failures. */
final class Opening {

    private static final int LEAST_SUCCESSES = 3;
    private static final int RETRIES = 3;

    private final Cube cube;
    private final QuasiRandomSolver sobol;
    private final long length;

    Opening(SearchSpace space, long seed, long length) {
        this.cube = new Cube(space);
        this.sobol = new QuasiRandomSolver(space, seed);
        this.length = length;
    }

    boolean isOver(History history, Tried tried) {
        return history.size() + tried.inFlight().size() >= length
                && history.ranked().size() >= Math.max(LEAST_SUCCESSES, length / 3)
                && history.hasContrast();
    }

    /** A point that may have been tried: the search then asks again. */
    Optional<Point> next(History history) {
        Point point = sobol.next();
        for (int retry = 0; retry < RETRIES && history.isNearestAFailure(cube, cube.coordinates(point)); retry++) {
            point = sobol.next();
        }
        return Optional.of(point);
    }
}
