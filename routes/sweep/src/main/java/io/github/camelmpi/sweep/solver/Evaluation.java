package io.github.camelmpi.sweep.solver;

import java.util.List;

/**
 * What a solver is told of a trial. A pruned one has the loss with which it would probably have ended.
 *
 * @param losses one for each objective, lower being better; a single NaN if the trial failed
 * @param excesses how far the trial is beyond each bound of the constraints, as a share of that bound, and so 0 or less
 *     where it is met; none if the trial failed or was pruned
 */
public record Evaluation(List<Double> losses, List<Double> excesses) {

    public Evaluation {
        losses = List.copyOf(losses);
        excesses = List.copyOf(excesses);
    }

    /** A single loss without constraints. One that is not finite stands for a failure. */
    public static Evaluation of(double loss) {
        return new Evaluation(List.of(Double.isFinite(loss) ? loss : Double.NaN), List.of());
    }

    /** The sum of the excesses above 0, which is 0 for a feasible trial. */
    public double violation() {
        return excesses.stream().mapToDouble(excess -> Math.max(0, excess)).sum();
    }
}
