package io.github.camelmpi.sweep.search.gp;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.hipparchus.util.FastMath;

/** Bounds on each coordinate, both included. */
record Bounds(double[] low, double[] high) {

    double width(int axis) {
        return high[axis] - low[axis];
    }

    double[] clamp(double[] x) {
        double[] inside = new double[x.length];
        Arrays.setAll(inside, axis -> FastMath.clamp(x[axis], low[axis], high[axis]));
        return inside;
    }

    boolean contains(double[] x) {
        return IntStream.range(0, x.length).noneMatch(axis -> x[axis] < low[axis] || x[axis] > high[axis]);
    }
}
