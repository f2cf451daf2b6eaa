package io.github.camelmpi.sweep.search.gp;

import org.hipparchus.special.Erf;

/** The standard normal distribution. */
final class StandardNormal {

    /** Beyond this many deviations a model is not believed to the letter, and its tail falls as a power. */
    static final double TAIL = -5;

    private static final Improvement AT_TAIL = improvement(TAIL);

    /** In multiples of the tail's start; any further, and its power would underflow. */
    private static final double FARTHEST = 1e10;

    record Improvement(double value, double slope) {}

    private StandardNormal() {}

    static double density(double z) {
        return Math.exp(-0.5 * z * z) / Math.sqrt(2 * Math.PI);
    }

    static double cumulative(double z) {
        return z > 9 ? 1 : 0.5 * Erf.erfc(-z / Math.sqrt(2));
    }

    /** How far a draw is expected to lie below z, counting 0 where it lies above, and the derivative of that by z. */
    static Improvement improvement(double z) {
        if (z < TAIL) {
            double power = -TAIL * AT_TAIL.slope() / AT_TAIL.value();
            double value = AT_TAIL.value() * Math.pow(Math.min(z / TAIL, FARTHEST), -power);
            return new Improvement(value, -power * value / z);
        }
        double cumulative = cumulative(z);
        return new Improvement(density(z) + z * cumulative, cumulative);
    }
}
