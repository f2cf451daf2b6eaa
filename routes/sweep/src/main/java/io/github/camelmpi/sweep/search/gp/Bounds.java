package io.github.camelmpi.sweep.search.gp;

import io.github.camelmpi.sweep.search.common.Arithmetic;

/** Bounds on each coordinate, both included. */
record Bounds(double[] low, double[] high) {

    double width(int axis) {
        return high[axis] - low[axis];
    }

    double[] clamp(double[] x) {
        double[] inside = new double[x.length];
        for (int axis = 0; axis < x.length; axis++) {
            inside[axis] = Arithmetic.clamp(x[axis], low[axis], high[axis]);
        }
        return inside;
    }

    boolean contains(double[] x) {
        for (int axis = 0; axis < x.length; axis++) {
            if (x[axis] < low[axis] || x[axis] > high[axis]) {
                return false;
            }
        }
        return true;
    }
}
