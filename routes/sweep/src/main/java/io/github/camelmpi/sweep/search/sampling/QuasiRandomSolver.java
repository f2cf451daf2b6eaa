package io.github.camelmpi.sweep.search.sampling;

import io.github.camelmpi.sweep.search.common.Randomness;
import io.github.camelmpi.sweep.solver.Solver;
import io.github.camelmpi.sweep.solver.Tried;
import io.github.camelmpi.sweep.space.Point;
import io.github.camelmpi.sweep.space.SearchSpace;
import java.util.Optional;
import org.hipparchus.random.SobolSequenceGenerator;

/** Sobol points, which cover the domains more evenly than chance does. */
public final class QuasiRandomSolver implements Solver {

    private static final double RESOLUTION = 0x1p52;

    private final SearchSpace space;
    private final SobolSequenceGenerator sobol;
    /** A digital shift for each axis: it makes the points depend on the seed and keeps their evenness. */
    private final long[] shifts;

    public QuasiRandomSolver(SearchSpace space, long seed) {
        this.space = space;
        this.sobol = new SobolSequenceGenerator(space.dimensions());
        this.shifts = Randomness.generator(seed)
                .longs(space.dimensions())
                .map(bits -> bits >>> 12)
                .toArray();
    }

    @Override
    public Optional<Point> ask(Tried tried) {
        return Optional.of(next());
    }

    public Point next() {
        double[] shares = sobol.nextVector();
        for (int axis = 0; axis < shares.length; axis++) {
            shares[axis] = (double) ((long) (shares[axis] * RESOLUTION) ^ shifts[axis]) / RESOLUTION;
        }
        return space.quantile(shares);
    }
}
