package io.github.camelmpi.sweep.search.gp;

import org.hipparchus.util.FastMath;

/** Bounds on each coordinate, both included. */
record Bounds(double[] low, double[] high) {

    double width(int axis) {
        return high[axis] - low[axis];
    }

    double[] clamp(double[] x) {
        double[] inside = new double[x.length];
        for (int axis = 0; axis < x.length; axis++) {
            inside[axis] = FastMath.clamp(x[axis], low[axis], high[axis]);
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
