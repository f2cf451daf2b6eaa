package io.github.camelmpi.sweep.search.gp;

import io.github.camelmpi.sweep.search.gp.GaussianProcess.Prediction;

/**
 * The negative logarithm of the expected improvement. The logarithm keeps a slope to follow where the improvement itself
 * underflows.
 *
 * @param incumbent the warped loss to improve on
 */
record ExpectedImprovement(GaussianProcess losses, double incumbent) implements Lbfgs.Smooth {

    @Override
    public double evaluate(double[] x, double[] gradient) {
        Prediction prediction = losses.at(x, gradient.length > 0);
        double z = (incumbent - prediction.mean()) / prediction.deviation();
        StandardNormal.Improvement expected = StandardNormal.improvement(z);
        double slope = expected.slope() / expected.value();
        for (int axis = 0; axis < gradient.length; axis++) {
            gradient[axis] = (slope * prediction.meanSlope()[axis]
                            + (slope * z - 1) * prediction.deviationSlope()[axis])
                    / prediction.deviation();
        }
        return -Math.log(expected.value()) - Math.log(prediction.deviation());
    }
}
