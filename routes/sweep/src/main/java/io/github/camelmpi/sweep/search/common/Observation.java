package io.github.camelmpi.sweep.search.common;

import java.util.Comparator;

/**
 * A finished trial, in the coordinates of a {@link UnitCube}.
 *
 * @param loss NaN if the trial failed
 */
public record Observation(double[] x, double loss) {

    /** Failures sort last. */
    public static final Comparator<Observation> BEST_FIRST = Comparator.comparingDouble(Observation::loss);

    public boolean failed() {
        return Double.isNaN(loss);
    }

    public boolean beats(Observation other) {
        return BEST_FIRST.compare(this, other) < 0;
    }
}
