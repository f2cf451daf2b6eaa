package io.github.camelmpi.sweep.search.gp;

import static org.hipparchus.util.FastMath.clamp;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;

/**
 * An increasing function that makes losses look more like draws from a Gaussian process. None depends on the unit or
 * the origin of the loss.
 */
enum LossWarp {
    /** Spreads out a plateau of bad losses around narrow wells. */
    PLATEAU(-0.05),
    NONE(0),
    /** This and the following tame ever heavier tails of bad losses. */
    MILD(2),
    LOG(0.2),
    STEEP(0.02);

    /**
     * @param values with mean 0 and variance 1
     * @param logStretch the sum of the logarithms of the warp's slopes, which makes likelihoods comparable
     * @param forth warps any other loss in the same way
     * @param back undoes that
     */
    record Warped(double[] values, double logStretch, DoubleUnaryOperator forth, DoubleUnaryOperator back) {}

    /** Differences of losses within this cannot overflow. */
    private static final double LARGEST = 1e300;

    /** Where the logarithm sets in: above the best loss, in medians; or if negative below the worst, in ranges. */
    private final double knee;

    LossWarp(double knee) {
        this.knee = knee;
    }

    Warped apply(double[] losses) {
        int n = losses.length;
        double[] values = Arrays.stream(losses)
                .map(loss -> clamp(loss, -LARGEST, LARGEST))
                .toArray();
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        double range = sorted[n - 1] - sorted[0];
        if (range == 0) {
            return new Warped(new double[n], 0, loss -> loss - sorted[0], value -> value + sorted[0]);
        }
        int middle = n / 2;
        while (sorted[middle] == sorted[0]) {
            middle++;
        }
        double offset = knee < 0 ? -knee : Math.max(1e-100, knee * ((sorted[middle] - sorted[0]) / range));
        double logStretch = 0;
        for (int i = 0; i < n; i++) {
            values[i] = bend((values[i] - sorted[0]) / range, offset);
            logStretch -= Math.signum(knee) * values[i];
        }
        double mean = Arrays.stream(values).sum() / n;
        Arrays.setAll(values, i -> values[i] - mean);
        double deviation = Math.sqrt(Lbfgs.dot(values, values) / n);
        Arrays.setAll(values, i -> values[i] / deviation);
        return new Warped(
                values,
                logStretch - n * Math.log(deviation),
                loss -> (bend((loss - sorted[0]) / range, offset) - mean) / deviation,
                value -> sorted[0] + range * unbend(mean + value * deviation, offset));
    }

    /** Of a share of the losses' range. Beyond the end at which the logarithm is steep, it goes on straight. */
    private double bend(double share, double offset) {
        if (this == NONE) {
            return share;
        }
        double from = knee < 0 ? 1 - share : share;
        return Math.signum(knee) * (from < 0 ? Math.log(offset) + from / offset : Math.log(from + offset));
    }

    private double unbend(double value, double offset) {
        if (this == NONE) {
            return value;
        }
        double logarithm = Math.signum(knee) * value;
        double from =
                logarithm < Math.log(offset) ? (logarithm - Math.log(offset)) * offset : Math.exp(logarithm) - offset;
        return knee < 0 ? 1 - from : from;
    }
}
