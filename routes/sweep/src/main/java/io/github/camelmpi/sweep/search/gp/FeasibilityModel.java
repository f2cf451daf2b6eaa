package io.github.camelmpi.sweep.search.gp;

import static org.hipparchus.util.FastMath.clamp;

import io.github.camelmpi.sweep.search.common.Observation;
import io.github.camelmpi.sweep.search.gp.GaussianProcess.Prediction;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * Where trials succeed.
 *
 * @param signs a process that is 1 where trials succeed and -1 where they fail
 * @param caution how many deviations of doubt count against a point
 * @param threshold the least margin that goes unpunished
 */
record FeasibilityModel(GaussianProcess signs, double caution, double threshold, List<Observation> data) {

    private static final double STEEPNESS = 500;
    private static final double HAZARDOUS = 0.35;
    /** Failures up to this rate are the price of finding an optimum at the edge of what works. */
    private static final double TOLERATED_RATE = 0.05;

    /** The more trials have failed of late, the further the search keeps from the edge. */
    static FeasibilityModel learn(ModelFitter fitter, List<Observation> data, double failureRate) {
        List<Observation> outcomes = data.stream()
                .map(trial -> new Observation(trial.x(), trial.failed() ? -1 : 1))
                .toList();
        GaussianProcess signs = fitter.condition(outcomes, List.of());
        double caution = clamp(10 * (failureRate - TOLERATED_RATE), 0, 2);
        double[] margins = data.stream()
                .filter(trial -> !trial.failed())
                .mapToDouble(trial -> margin(signs.at(trial.x(), false), caution))
                .sorted()
                .toArray();
        // Where trials fail at random no place is safe, and a place like those that succeeded must stay open.
        return new FeasibilityModel(signs, caution, Math.min(0.3 * caution, margins[margins.length / 2] - 0.3), data);
    }

    /** Whether more than about a third of the trials around a point fail. */
    boolean isHazardous(double[] x) {
        return signs.mean(x) < HAZARDOUS;
    }

    /**
     * Closing in on an optimum at the edge is a bisection, in which every other trial fails. So while too many do,
     * and not by mere chance, proposals are drawn back towards the middle of the successes.
     */
    double[] restrain(double[] x, int numericAxes, RandomGenerator random) {
        List<Observation> failures = data.stream().filter(Observation::failed).toList();
        long hazardous =
                failures.stream().filter(trial -> isHazardous(trial.x())).count();
        if (hazardous < 0.75 * failures.size() || random.nextDouble() > 1.25 * (caution - 0.8)) {
            return x;
        }
        double kept = 0.2 + 0.6 * random.nextDouble();
        double[] restrained = x.clone();
        for (int axis = 0; axis < numericAxes; axis++) {
            double middle = 0;
            for (Observation trial : data) {
                middle += trial.failed() ? 0 : trial.x()[axis] / (data.size() - failures.size());
            }
            restrained[axis] = middle + kept * (x[axis] - middle);
        }
        return restrained;
    }

    /** Zero where a trial should succeed. Adds its slope to the gradient, unless that is empty. */
    double barrier(double[] x, double[] gradient) {
        Prediction prediction = signs.at(x, gradient.length > 0);
        double shortfall = Math.max(0, threshold - margin(prediction, caution));
        for (int axis = 0; axis < gradient.length; axis++) {
            double marginSlope =
                    prediction.meanSlope()[axis] - caution * prediction.deviationSlope()[axis];
            gradient[axis] -= 2 * STEEPNESS * shortfall * marginSlope;
        }
        return STEEPNESS * shortfall * shortfall;
    }

    private static double margin(Prediction prediction, double caution) {
        return prediction.mean() - caution * prediction.deviation();
    }
}
