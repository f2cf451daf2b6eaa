package io.github.camelmpi.sweep.search.tpe;

import static org.hipparchus.util.FastMath.clamp;

import io.github.camelmpi.sweep.search.common.Randomness;
import io.github.camelmpi.sweep.search.common.UnitCube;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/** A density made of one bump at each of some points, over all axes at once, and a flat floor for what is unknown. */
final class ParzenEstimator {

    private final UnitCube cube;
    private final List<double[]> centres;
    private final double[] shares;
    private final double[] widths;
    private final double[] weights;
    private final double floor;
    private final double peak;

    /**
     * @param shares each centre's share of the bumps; they add up to 1
     * @param widths a bump's deviation on a numeric axis, and the chance of a fresh choice on a categorical one
     */
    ParzenEstimator(UnitCube cube, List<double[]> centres, double[] shares, double[] widths) {
        this.cube = cube;
        this.centres = centres;
        this.shares = shares;
        this.widths = widths;
        this.weights = new double[widths.length];
        this.floor = 1.0 / (centres.size() + 1);
        double logPeak = 0;
        for (int axis = 0; axis < widths.length; axis++) {
            if (axis < cube.numeric()) {
                weights[axis] = 0.5 / (widths[axis] * widths[axis]);
                logPeak -= Math.log(widths[axis] * Math.sqrt(2 * Math.PI));
            } else {
                double same = (1 - widths[axis]) * cube.choices(axis) + widths[axis];
                weights[axis] = Math.log(same / widths[axis]);
                logPeak += Math.log(same);
            }
        }
        this.peak = Math.exp(clamp(logPeak, -500, 500));
    }

    static ParzenEstimator even(UnitCube cube, List<double[]> centres, double[] widths) {
        double[] shares = new double[centres.size()];
        Arrays.fill(shares, 1.0 / shares.length);
        return new ParzenEstimator(cube, centres, shares, widths);
    }

    double density(double[] x) {
        double sum = 0;
        for (int i = 0; i < shares.length; i++) {
            double exponent = cube.distanceSquared(x, centres.get(i), weights);
            if (exponent < 12 + 2 * x.length) {
                sum += shares[i] * Math.exp(-exponent);
            }
        }
        return floor + (1 - floor) * peak * sum;
    }

    double[] sample(RandomGenerator random) {
        if (random.nextDouble() < floor) {
            return cube.sample(random);
        }
        double[] x = centres.get(Randomness.pick(shares, random)).clone();
        for (int axis = 0; axis < x.length; axis++) {
            if (axis < cube.numeric()) {
                x[axis] += widths[axis] * random.nextGaussian();
            } else if (random.nextDouble() < widths[axis]) {
                x[axis] = cube.sample(axis, random);
            }
        }
        return cube.snap(x);
    }
}
