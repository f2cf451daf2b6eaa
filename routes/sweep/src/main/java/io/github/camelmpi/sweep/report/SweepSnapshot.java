package io.github.camelmpi.sweep.report;

import io.github.camelmpi.sweep.goal.Findings;
import io.github.camelmpi.sweep.goal.Goals;
import io.github.camelmpi.sweep.space.Axis;
import io.github.camelmpi.sweep.space.Range;
import io.github.camelmpi.sweep.space.SearchSpace;
import io.github.camelmpi.sweep.trial.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A sweep at one moment.
 *
 * @param objective the task's name, or the program's command line
 * @param state a few words on whether it runs, or why it ended
 */
public record SweepSnapshot(
        String objective, SearchSpace space, Goals goals, String solver, long seed, String state, Findings findings) {

    /** A continuous value is on a bound when it is within this share of its axis. */
    private static final double NEAR = 0.01;

    /** A trial's parameters as they were written. */
    Map<String, @Nullable Object> parameters(Trial trial) {
        return space.asWritten(trial.parameters());
    }

    /** For each number of the best trial that lies on a bound of its range. The ends of a front are expected to. */
    public List<String> boundWarnings() {
        List<String> warnings = new ArrayList<>();
        Map<String, @Nullable Object> best = findings.best()
                .filter(trial -> !goals.hasSeveralObjectives())
                .map(Trial::parameters)
                .orElse(Map.of());
        for (int index = 0; index < space.dimensions(); index++) {
            Axis axis = space.axes().get(index);
            if (space.parameters().get(index) instanceof Range range
                    && axis.size() > 2
                    && best.get(range.name()) instanceof Number value) {
                for (int end = 0; end <= 1; end++) {
                    if (value.equals(axis.valueAt(end)) || Math.abs(axis.positionOf(value) - end) <= NEAR) {
                        warnings.add("the best " + range.name() + ", " + ValueText.brief(value) + ", lies on its "
                                + (end == 0 ? "lower" : "upper") + " bound; a wider range may hold a better one");
                    }
                }
            }
        }
        return warnings;
    }
}
