package io.github.camelmpi.sweep.search;

import java.util.Comparator;

/**
 * A finished trial, in the coordinates of a {@link Cube}.
 *
 * @param loss NaN if the trial failed
 */
record Observation(double[] x, double loss) {

    /** Failures sort last. */
    static final Comparator<Observation> BEST_FIRST = Comparator.comparingDouble(Observation::loss);

    boolean failed() {
        return Double.isNaN(loss);
    }

    boolean beats(Observation other) {
        return BEST_FIRST.compare(this, other) < 0;
    }
}
