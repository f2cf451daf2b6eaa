package io.github.camelmpi.sweep.search.common;

import io.github.camelmpi.sweep.solver.Tried;
import io.github.camelmpi.sweep.space.Parameter;
import io.github.camelmpi.sweep.space.Point;
import io.github.camelmpi.sweep.space.SearchSpace;
import java.util.Iterator;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a point that has not been tried, even if it is the last one of its space. */
public final class UntriedPoints {

    private static final int STEPS = 200;
    private static final int DRAWS = 1_000_000;

    private final SearchSpace space;
    private final RandomGenerator random;
    /** The points of a countable space that are not known to have been tried, the first of them apart. */
    private @Nullable Iterator<Point> unscanned;

    private @Nullable Point first;

    public UntriedPoints(SearchSpace space, RandomGenerator random) {
        this.space = space;
        this.random = random;
    }

    /** Looks ever further from the centre, and at last goes through the whole space. */
    public Optional<Point> near(Point centre, Tried tried) {
        double[] origin = space.positionsOf(centre);
        for (int step = 1; step <= STEPS; step++) {
            double reach = Math.pow((double) step / STEPS, 2);
            double[] moved = origin.clone();
            for (int axis = 0; axis < moved.length; axis++) {
                double cell = 1.0 / (double) space.axes().get(axis).size();
                if (random.nextDouble() < reach + 1.0 / moved.length) {
                    moved[axis] += Math.max(reach, cell) * random.nextGaussian();
                }
            }
            Point point = space.pointAt(moved);
            if (!tried.contains(point)) {
                return Optional.of(point);
            }
        }
        return scan(tried);
    }

    private Optional<Point> scan(Tried tried) {
        boolean countable = space.axes().stream().noneMatch(axis -> axis.size() == Parameter.UNCOUNTABLE);
        if (!countable || (space.hasRequirements() && space.size() > DRAWS)) {
            // What is left may be a small corner, or another branch of a conditional space.
            return Stream.generate(() -> space.sample(random))
                    .limit(DRAWS)
                    .filter(point -> !tried.contains(point))
                    .findFirst();
        }
        if (unscanned == null) {
            unscanned = space.points();
        }
        while ((first == null || tried.contains(first)) && unscanned.hasNext()) {
            first = unscanned.next();
        }
        return Optional.ofNullable(first).filter(point -> !tried.contains(point));
    }
}
