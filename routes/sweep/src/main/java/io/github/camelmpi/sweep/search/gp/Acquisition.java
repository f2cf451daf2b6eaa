package io.github.camelmpi.sweep.search.gp;

import io.github.camelmpi.sweep.search.gp.GaussianProcess.Prediction;
import org.hipparchus.special.Erf;
import org.jspecify.annotations.Nullable;

/**
 * How little a trial at a point promises: the negative logarithm of its expected improvement, plus a barrier where
 * trials fail. The logarithm keeps a slope to follow where the improvement itself underflows.
 *
 * @param incumbent the warped loss to improve on
 */
record Acquisition(
        GaussianProcess losses, double incumbent, @Nullable FeasibilityModel feasibility) implements Lbfgs.Smooth {

    /** Beyond this many deviations the model is not believed to the letter, and the tail falls as a power. */
    private static final double TAIL = -5;

    private static final double TAIL_VALUE = Math.log(improvement(TAIL));
    private static final double TAIL_POWER = -TAIL * cumulative(TAIL) / improvement(TAIL);

    /** An empty gradient is not computed. */
    @Override
    public double evaluate(double[] x, double[] gradient) {
        Prediction prediction = losses.at(x, gradient.length > 0);
        double z = (incumbent - prediction.mean()) / prediction.deviation();
        double logImprovement;
        double slope;
        if (z < TAIL) {
            logImprovement = TAIL_VALUE - TAIL_POWER * Math.log(z / TAIL);
            slope = -TAIL_POWER / z;
        } else {
            double cumulative = cumulative(z);
            double improvement = density(z) + z * cumulative;
            logImprovement = Math.log(improvement);
            slope = cumulative / improvement;
        }
        for (int axis = 0; axis < gradient.length; axis++) {
            gradient[axis] = (slope * prediction.meanSlope()[axis]
                            + (slope * z - 1) * prediction.deviationSlope()[axis])
                    / prediction.deviation();
        }
        double barrier = feasibility == null ? 0 : feasibility.barrier(x, gradient);
        return barrier - logImprovement - Math.log(prediction.deviation());
    }

    private static double improvement(double z) {
        return density(z) + z * cumulative(z);
    }

    private static double density(double z) {
        return Math.exp(-0.5 * z * z) / Math.sqrt(2 * Math.PI);
    }

    private static double cumulative(double z) {
        return 0.5 * Erf.erfc(-z / Math.sqrt(2));
    }
}
