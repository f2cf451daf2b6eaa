package io.github.camelmpi.sweep.search.common;

import io.github.camelmpi.sweep.solver.Evaluation;
import java.util.Comparator;
import java.util.List;

/**
 * A finished trial, in the coordinates of a {@link UnitCube}.
 *
 * @param loss that of the first objective; NaN if the trial failed
 * @param violation 0 if it is feasible
 */
public record Observation(double[] x, double loss, double violation, Evaluation evaluation) {

    /** Infeasible trials sort after the feasible ones, by how far they miss, and failures last. */
    public static final Comparator<Observation> BEST_FIRST =
            Comparator.comparingDouble(Observation::violation).thenComparingDouble(Observation::loss);

    public Observation(double[] x, Evaluation evaluation) {
        this(
                x,
                evaluation.losses().get(0),
                evaluation.losses().get(0).isNaN() ? Double.NaN : evaluation.violation(),
                evaluation);
    }

    public Observation(double[] x, double loss) {
        this(x, Evaluation.of(loss));
    }

    public boolean failed() {
        return Double.isNaN(loss);
    }

    public boolean isFeasible() {
        return violation == 0;
    }

    public List<Double> losses() {
        return evaluation.losses();
    }

    public boolean beats(Observation other) {
        return BEST_FIRST.compare(this, other) < 0;
    }
}
