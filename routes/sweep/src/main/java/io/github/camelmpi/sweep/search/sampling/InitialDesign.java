package io.github.camelmpi.sweep.search.sampling;

import io.github.camelmpi.sweep.search.common.Observations;
import io.github.camelmpi.sweep.search.common.UnitCube;
import io.github.camelmpi.sweep.solver.Tried;
import io.github.camelmpi.sweep.space.Point;
import io.github.camelmpi.sweep.space.SearchSpace;
import java.util.Optional;

/** The trials before there is enough to learn from: Sobol points, which lean away from failures. */
public final class InitialDesign {

    private static final int LEAST_SUCCESSES = 3;
    private static final int RETRIES = 3;

    private final UnitCube cube;
    private final QuasiRandomSolver sobol;
    private final long length;

    public InitialDesign(SearchSpace space, long seed, long length) {
        this.cube = new UnitCube(space);
        this.sobol = new QuasiRandomSolver(space, seed);
        this.length = length;
    }

    public boolean isOver(Observations history, Tried tried) {
        return history.size() + tried.inFlight().size() >= length
                && history.ranked().size() >= Math.max(LEAST_SUCCESSES, length / 3)
                && history.hasContrast();
    }

    /** A point that may have been tried: the search then asks again. */
    public Optional<Point> next(Observations history) {
        Point point = sobol.next();
        for (int retry = 0; retry < RETRIES && history.isNearestAFailure(cube, cube.coordinates(point)); retry++) {
            point = sobol.next();
        }
        return Optional.of(point);
    }
}
