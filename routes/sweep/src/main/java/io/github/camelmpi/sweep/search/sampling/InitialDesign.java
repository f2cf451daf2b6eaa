package io.github.camelmpi.sweep.search.sampling;

import io.github.camelmpi.sweep.search.common.Observations;
import io.github.camelmpi.sweep.search.common.UnitCube;
import io.github.camelmpi.sweep.solver.Tried;
import io.github.camelmpi.sweep.space.Point;
import java.util.Optional;

/** The trials before there is enough to learn from: Sobol points, which lean away from failures. */
public record InitialDesign(UnitCube cube, Observations history, QuasiRandomSolver sobol, long length) {

    private static final int LEAST_SUCCESSES = 3;
    private static final int RETRIES = 3;

    public boolean isOver(Tried tried) {
        return history.size() + tried.inFlight().size() >= length
                && history.ranked().size() >= Math.max(LEAST_SUCCESSES, length / 3)
                && history.hasContrast();
    }

    /** A point that may have been tried: the search then asks again. */
    public Optional<Point> next() {
        Point point = sobol.next();
        for (int retry = 0; retry < RETRIES && history.isNearestAFailure(cube, cube.coordinates(point)); retry++) {
            point = sobol.next();
        }
        return Optional.of(point);
    }
}
