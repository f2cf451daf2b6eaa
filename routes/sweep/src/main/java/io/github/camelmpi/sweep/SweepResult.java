package io.github.camelmpi.sweep;

import io.github.camelmpi.sweep.goal.Findings;
import io.github.camelmpi.sweep.trial.Confirmation;
import io.github.camelmpi.sweep.trial.Curve;
import io.github.camelmpi.sweep.trial.Trial;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The body after {@code mpi-sweep:}.
 *
 * @param best the successful trial with the best loss; with reruns, the leader with the best mean; with several
 *     objectives, the first of the {@link #pareto} front
 * @param trials all finished trials, those of earlier runs included, by number; but not the reruns
 * @param ending why it stopped
 * @param solver the solver's name
 * @param seed the seed that was given or drawn
 * @param folder where its files are, or null if it kept none
 */
public record SweepResult(
        Trial best,
        List<Trial> trials,
        Ending ending,
        String solver,
        long seed,
        @Nullable Path folder) {

    public SweepResult {
        trials = trials instanceof Findings ? trials : List.copyOf(trials);
    }

    /** The feasible trials that no other beats in every objective, by the first objective. With one objective, just the best. */
    public List<Trial> pareto() {
        return trials instanceof Findings findings ? findings.front() : List.of(best);
    }

    /** The leaders that were run again, the best first. */
    public List<Confirmation> confirmations() {
        return trials instanceof Findings findings ? findings.confirmations() : List.of();
    }

    /** What a trial reported, if anything. */
    public Optional<Curve> curve(Trial trial) {
        return trials instanceof Findings findings ? findings.curve(trial.number()) : Optional.empty();
    }

    /** A summary, since a log has no room for every trial. */
    @Override
    public String toString() {
        return "best of " + trials.size() + " trials: trial " + best.number() + ", loss " + best.loss() + ", "
                + best.parameters();
    }
}
