package io.github.camelmpi.sweep.search.common;

import static java.util.Objects.requireNonNull;
import static org.hipparchus.util.FastMath.clamp;

import io.github.camelmpi.sweep.space.Axis;
import io.github.camelmpi.sweep.space.Choice;
import io.github.camelmpi.sweep.space.Parameter;
import io.github.camelmpi.sweep.space.Point;
import io.github.camelmpi.sweep.space.SearchSpace;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A search space as the learning solvers see it: the unit cube of its {@linkplain Axis positions}, with the
 * numeric axes first, the categorical ones after them, and the fixed ones left out. An inactive axis rests in its middle.
 */
public final class UnitCube {

    private final SearchSpace space;
    private final int[] spaceAxes;
    private final Axis[] axes;
    private final boolean conditional;
    private final int numeric;

    public UnitCube(SearchSpace space) {
        this.space = space;
        this.spaceAxes = IntStream.range(0, space.dimensions())
                .filter(axis -> space.axes().get(axis).size() > 1)
                .boxed()
                .sorted(Comparator.comparing(axis -> space.axes().get(axis) instanceof Choice))
                .mapToInt(Integer::intValue)
                .toArray();
        this.axes = Arrays.stream(spaceAxes).mapToObj(space.axes()::get).toArray(Axis[]::new);
        this.numeric = (int)
                Arrays.stream(axes).filter(axis -> !(axis instanceof Choice)).count();
        this.conditional = Arrays.stream(spaceAxes).anyMatch(space::isConditional);
    }

    public int dimensions() {
        return axes.length;
    }

    /** The number of axes whose values have an order. They come first. */
    public int numeric() {
        return numeric;
    }

    public boolean isDiscrete(int axis) {
        return axes[axis].size() != Parameter.UNCOUNTABLE;
    }

    /** The number of choices on a categorical axis. */
    public int choices(int axis) {
        return (int) axes[axis].size();
    }

    public int choiceAt(int axis, double position) {
        return (int) (position * choices(axis));
    }

    public double positionOfChoice(int axis, int choice) {
        return (choice + 0.5) / choices(axis);
    }

    /** The position of the value that lies some steps from the one at this position, or of the last before. */
    public double step(int axis, double position, int steps) {
        Axis values = axes[axis];
        double low = number(values.value(0));
        long index = Math.round((number(values.valueAt(position)) - low) / (number(values.value(1)) - low)) + steps;
        return values.positionOf(values.value(Math.max(0, Math.min(values.size() - 1, index))));
    }

    private static double number(@Nullable Object value) {
        return ((Number) requireNonNull(value)).doubleValue();
    }

    /** Which axes are active at a point. */
    public boolean[] active(double[] x) {
        Point point = conditional ? point(x) : null;
        boolean[] active = new boolean[x.length];
        for (int axis = 0; axis < x.length; axis++) {
            active[axis] = point == null
                    || point.has(space.parameters().get(spaceAxes[axis]).name());
        }
        return active;
    }

    /** Whether a point meets the space's requirements. */
    public boolean allows(double[] x) {
        return !space.hasRequirements() || space.allows(point(x));
    }

    /** The distance from the value at this position to its neighbours on a numeric axis: 0 if it is continuous. */
    public double cell(int axis, double position) {
        if (!isDiscrete(axis)) {
            return 0;
        }
        double here = step(axis, position, 0);
        return Math.max(step(axis, position, 1) - here, here - step(axis, position, -1));
    }

    /** A position drawn from the axis's domain. */
    public double sample(int axis, RandomGenerator random) {
        return axes[axis].positionOf(axes[axis].quantile(random.nextDouble()));
    }

    public double[] sample(RandomGenerator random) {
        double[] x = new double[dimensions()];
        Arrays.setAll(x, axis -> sample(axis, random));
        return x;
    }

    /** Moves each coordinate into the cube and onto a value that its axis has. */
    public double[] snap(double[] x) {
        if (conditional) {
            return coordinates(point(x));
        }
        double[] snapped = new double[x.length];
        for (int axis = 0; axis < x.length; axis++) {
            snapped[axis] =
                    isDiscrete(axis) ? axes[axis].positionOf(axes[axis].valueAt(x[axis])) : clamp(x[axis], 0, 1);
        }
        return snapped;
    }

    /** The squared distance with a weight for each axis. Any two choices of an axis are 1 apart. */
    public double distanceSquared(double[] a, double[] b, double[] weights) {
        double sum = 0;
        for (int axis = 0; axis < numeric; axis++) {
            double difference = a[axis] - b[axis];
            sum += weights[axis] * difference * difference;
        }
        for (int axis = numeric; axis < a.length; axis++) {
            sum += a[axis] == b[axis] ? 0 : weights[axis];
        }
        return sum;
    }

    public Observation nearest(double[] x, List<Observation> trials) {
        double[] weights = filled(1);
        return Collections.min(trials, Comparator.comparingDouble(trial -> distanceSquared(x, trial.x(), weights)));
    }

    /** One value for every axis. */
    public double[] filled(double value) {
        double[] values = new double[dimensions()];
        Arrays.fill(values, value);
        return values;
    }

    public Point point(double[] x) {
        double[] positions = new double[space.dimensions()];
        for (int axis = 0; axis < x.length; axis++) {
            positions[spaceAxes[axis]] = x[axis];
        }
        return space.pointAt(positions);
    }

    public double[] coordinates(Point point) {
        double[] positions = space.positionsOf(point);
        double[] x = new double[dimensions()];
        // Onto a choice, since the middle of an even number of them is none.
        Arrays.setAll(
                x,
                axis -> axis < numeric
                        ? positions[spaceAxes[axis]]
                        : positionOfChoice(axis, choiceAt(axis, positions[spaceAxes[axis]])));
        return x;
    }
}
