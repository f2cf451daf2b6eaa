package io.github.camelmpi.sweep.search.gp;

import java.util.Arrays;

/**
 * How alike the losses at two points are.
 *
 * @param logs the logarithm of each axis's length scale, and last that of the noise's share of the variance
 */
record CovarianceKernel(Shape shape, double[] logs) {

    enum Shape {
        /** Matérn 5/2, for rough functions. */
        MATERN,
        /** The squared exponential, which learns a smooth function from far fewer points. */
        GAUSSIAN
    }

    double length(int axis) {
        return Math.exp(logs[axis]);
    }

    double noise() {
        return Math.exp(logs[logs.length - 1]);
    }

    /** The weight of each axis in a squared distance. */
    double[] weights() {
        double[] weights = new double[logs.length - 1];
        Arrays.setAll(weights, axis -> Math.exp(-2 * logs[axis]));
        return weights;
    }

    /** The correlation at a squared distance. Its derivative by that goes to {@code slopes[index]}. */
    double correlation(double distanceSquared, double[] slopes, int index) {
        // The cut-offs keep subnormal numbers, which are slow, out of the matrices.
        if (shape == Shape.GAUSSIAN) {
            double correlation = distanceSquared > 100 ? 0 : Math.exp(-0.5 * distanceSquared);
            slopes[index] = -0.5 * correlation;
            return correlation;
        }
        double s = Math.sqrt(5 * distanceSquared);
        double decay = s > 50 ? 0 : Math.exp(-s);
        slopes[index] = -5.0 / 6 * (1 + s) * decay;
        return (1 + s + s * s * (1.0 / 3)) * decay;
    }
}
