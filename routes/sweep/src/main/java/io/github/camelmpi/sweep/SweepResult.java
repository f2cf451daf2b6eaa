package io.github.camelmpi.sweep;

import io.github.camelmpi.sweep.trial.Trial;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The body after {@code mpi-sweep:}.
 *
 * @param best the successful trial with the best loss
 * @param trials all finished trials, those of earlier runs included, by number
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
        trials = List.copyOf(trials);
    }

    /** A summary, since a log has no room for every trial. */
    @Override
    public String toString() {
        return "best of " + trials.size() + " trials: trial " + best.number() + ", loss " + best.loss() + ", "
                + best.parameters();
    }
}
