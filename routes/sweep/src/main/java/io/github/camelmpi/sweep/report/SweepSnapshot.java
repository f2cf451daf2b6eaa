package io.github.camelmpi.sweep.report;

import io.github.camelmpi.sweep.space.SearchSpace;
import io.github.camelmpi.sweep.trial.Direction;
import io.github.camelmpi.sweep.trial.Trial;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A sweep at one moment.
 *
 * @param objective the task's name, or the program's command line
 * @param state a few words on whether it runs, or why it ended
 * @param trials the finished ones, in the order of their numbers
 */
public record SweepSnapshot(
        String objective,
        SearchSpace space,
        Direction direction,
        String solver,
        long seed,
        String state,
        List<Trial> trials) {

    Optional<Trial> best() {
        return direction.best(trials);
    }

    /** A trial's parameters as they were written. */
    Map<String, @Nullable Object> parameters(Trial trial) {
        return space.asWritten(trial.parameters());
    }
}
