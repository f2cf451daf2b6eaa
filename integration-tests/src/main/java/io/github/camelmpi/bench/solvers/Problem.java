package io.github.camelmpi.bench.solvers;

import io.github.camelmpi.sweep.space.Point;
import io.github.camelmpi.sweep.space.SearchSpace;
import java.util.function.ToDoubleFunction;

/**
 * A function to minimise.
 *
 * @param regret the loss less its true minimum; NaN where a trial fails
 * @param noise the deviation of the normal noise on what the solver is told
 */
record Problem(String name, int trials, SearchSpace space, ToDoubleFunction<Point> regret, double noise) {

    Problem(String name, int trials, SearchSpace space, ToDoubleFunction<Point> regret) {
        this(name, trials, space, regret, 0);
    }

    /** A function of the floats x0, x1 and so on, which share their bounds. */
    static Problem inCube(
            String name, int trials, int axes, double low, double high, ToDoubleFunction<double[]> regret) {
        SearchSpace.Builder space = SearchSpace.builder();
        for (int axis = 0; axis < axes; axis++) {
            space.uniform("x" + axis, low, high);
        }
        return new Problem(name, trials, space.build(), point -> regret.applyAsDouble(numbers(point)));
    }

    static double[] numbers(Point point) {
        return point.values().keySet().stream().mapToDouble(point::number).toArray();
    }

    Problem withNoise(double deviation) {
        return new Problem(name, trials, space, regret, deviation);
    }
}
