package io.github.camelmpi.sweep.search.common;

import io.github.camelmpi.sweep.solver.Tried;
import io.github.camelmpi.sweep.space.Parameter;
import io.github.camelmpi.sweep.space.Point;
import io.github.camelmpi.sweep.space.SearchSpace;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Finds a point that has not been tried, even if it is the last one of its space. */
public final class UntriedPoints {

    private static final int STEPS = 200;

    private final SearchSpace space;
    private final RandomGenerator random;
    /** Every point of a countable space with a lower index has been tried. */
    private long scanned;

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
                double cell = 1.0 / (double) space.parameters().get(axis).size();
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
        if (space.parameters().stream().anyMatch(parameter -> parameter.size() == Parameter.UNCOUNTABLE)) {
            return Optional.empty();
        }
        for (; scanned < space.size(); scanned++) {
            Map<String, @Nullable Object> values = new HashMap<>();
            long rest = scanned;
            for (Parameter parameter : space.parameters()) {
                values.put(parameter.name(), parameter.value(rest % parameter.size()));
                rest /= parameter.size();
            }
            Point point = space.point(values);
            if (!tried.contains(point)) {
                return Optional.of(point);
            }
        }
        return Optional.empty();
    }
}
