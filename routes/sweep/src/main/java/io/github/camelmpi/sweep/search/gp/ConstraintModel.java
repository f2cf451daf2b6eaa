package io.github.camelmpi.sweep.search.gp;

import static io.github.camelmpi.sweep.search.gp.StandardNormal.TAIL;
import static io.github.camelmpi.sweep.search.gp.StandardNormal.cumulative;
import static io.github.camelmpi.sweep.search.gp.StandardNormal.density;

import io.github.camelmpi.sweep.search.gp.GaussianProcess.Prediction;

/**
 * The negative logarithm of the chance that a trial meets one bound.
 *
 * @param bound the warped excess up to which it does
 */
record ConstraintModel(GaussianProcess excesses, double bound) implements Lbfgs.Smooth {

    private static final double TAIL_VALUE = Math.log(cumulative(TAIL));
    private static final double TAIL_POWER = -TAIL * density(TAIL) / cumulative(TAIL);

    boolean expectsToHoldAt(double[] x) {
        return excesses.mean(x) <= bound;
    }

    @Override
    public double evaluate(double[] x, double[] gradient) {
        Prediction prediction = excesses.at(x, gradient.length > 0);
        double z = (bound - prediction.mean()) / prediction.deviation();
        double chance = cumulative(Math.max(z, TAIL));
        double slope = z < TAIL ? -TAIL_POWER / z : density(z) / chance;
        for (int axis = 0; axis < gradient.length; axis++) {
            gradient[axis] = slope
                    * (prediction.meanSlope()[axis] + z * prediction.deviationSlope()[axis])
                    / prediction.deviation();
        }
        return z < TAIL ? TAIL_POWER * Math.log(z / TAIL) - TAIL_VALUE : -Math.log(chance);
    }
}
