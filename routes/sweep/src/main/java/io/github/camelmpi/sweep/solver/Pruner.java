package io.github.camelmpi.sweep.solver;

import io.github.camelmpi.sweep.trial.Curve;
import java.util.List;

/**
 * Decides whether a running trial is worth its remaining steps. To add one, name the class in {@code
 * META-INF/services/io.github.camelmpi.sweep.solver.Pruner}; a sweep then finds it by {@link #name}.
 *
 * <p>In the curves that it sees, steps count from 1, lower is always better, and a loss that is not finite is infinity.
 * They are valid only during the call.
 */
public interface Pruner {

    /**
     * What a trial is judged against: the latest 1,000 other trials that have reported.
     *
     * @param all running and pruned ones included, unless there are constraints
     * @param completed those that ran to their end, and are feasible
     * @param gracePeriod the first step at which a trial can be pruned
     * @param maxSteps the step at which trials end, or 0 while that is not known
     */
    record Peers(List<Curve> all, List<Curve> completed, long gracePeriod, long maxSteps) {}

    String name();

    /** Asked after each report, from the end of the grace period until before the last step. */
    boolean shouldPrune(Curve trial, Peers peers);
}
