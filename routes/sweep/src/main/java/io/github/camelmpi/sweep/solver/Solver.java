package io.github.camelmpi.sweep.solver;

import io.github.camelmpi.sweep.space.Point;
import java.util.Optional;

/**
 * Proposes points and learns from their losses. Lower is always better.
 *
 * <p>One thread calls at a time. Several points may be out at once, and their losses come in any order.
 */
public interface Solver {

    /**
     * The next point, or nothing to end the sweep once the trials in flight are done. A point that was tried before
     * is not run again: the solver is asked anew, and if it keeps repeating itself an untried point stands in.
     */
    Optional<Point> ask(Tried tried);

    /**
     * Takes a finished trial. It need not be one that this solver proposed: the trials of a resumed sweep come here
     * before the first {@link #ask}, and the user's own points do too.
     *
     * @param loss finite, or NaN if the trial failed
     */
    default void tell(Point point, double loss) {}

    /**
     * The same, for a solver that models constraints or several objectives. A sweep calls only this one. By default it
     * passes on the first loss, or NaN for an infeasible trial.
     */
    default void tell(Point point, Evaluation evaluation) {
        tell(
                point,
                evaluation.violation() > 0 ? Double.NaN : evaluation.losses().get(0));
    }
}
