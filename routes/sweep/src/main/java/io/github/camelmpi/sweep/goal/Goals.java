package io.github.camelmpi.sweep.goal;

import static org.hipparchus.util.FastMath.clamp;

import io.github.camelmpi.report.HtmlBuilder;
import io.github.camelmpi.sweep.solver.Evaluation;
import io.github.camelmpi.sweep.trial.Constraint;
import io.github.camelmpi.sweep.trial.Direction;
import io.github.camelmpi.sweep.trial.Trial;
import io.github.camelmpi.sweep.value.JsonValues;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a sweep wants of a trial's result.
 *
 * @param direction that of the loss, which is the first objective if there are any
 * @param objectives fields of the result, in order; none if there is just the loss
 */
public record Goals(Direction direction, Map<String, Direction> objectives, List<Constraint> constraints) {

    public static final String LOSS = "loss";

    private static final double LARGEST_EXCESS = 1e100;

    public static Goals of(Direction direction) {
        return new Goals(direction, Map.of(), List.of());
    }

    public boolean hasSeveralObjectives() {
        return objectives.size() > 1;
    }

    /** The field that a trial's loss comes from. */
    public String lossField() {
        return objectives.keySet().stream().findFirst().orElse(LOSS);
    }

    /** The fields beside the loss that a result must have. */
    public List<String> otherFields() {
        return Stream.concat(objectives.keySet().stream(), constraints.stream().map(Constraint::field))
                .filter(field -> !field.equals(lossField()))
                .distinct()
                .toList();
    }

    /** Why a trial that has a loss cannot be judged, if one of those fields is no number. */
    public Optional<String> defectOf(Trial trial) {
        return otherFields().stream()
                .filter(field -> objectives.containsKey(field)
                        ? !Double.isFinite(value(trial, field))
                        : Double.isNaN(value(trial, field)))
                .map(field -> defect(field, trial.result()))
                .findFirst();
    }

    /** In words, what is wrong with a field that should be a number. */
    public static String defect(String field, Map<String, @Nullable Object> result) {
        return result.containsKey(field)
                ? "the result's " + field + " is " + HtmlBuilder.shortened(JsonValues.text(result.get(field)), 200)
                        + ", expected a finite number"
                : "the result has no field " + field
                        + (result.isEmpty()
                                ? ""
                                : ", only " + HtmlBuilder.shortened(String.join(", ", result.keySet()), 200));
    }

    /** The trial as feasible or not, by the present constraints. */
    public Trial judge(Trial trial) {
        if (trial.failed() || trial.status() == Trial.Status.PRUNED) {
            return trial;
        }
        Trial.Status status =
                excesses(trial).stream().anyMatch(excess -> excess > 0) ? Trial.Status.INFEASIBLE : Trial.Status.OK;
        return status == trial.status() ? trial : trial.with(status, trial.loss(), "");
    }

    /** Of a trial that has ended with a result. */
    public Evaluation evaluate(Trial trial) {
        List<Double> losses = objectives.isEmpty()
                ? List.of(direction.cost(trial.loss()) + 0.0)
                : objectives.entrySet().stream()
                        .map(objective -> objective.getValue().cost(value(trial, objective.getKey())) + 0.0)
                        .toList();
        return new Evaluation(losses, excesses(trial));
    }

    /** A field of the result as a number, or NaN. */
    public double value(Trial trial, String field) {
        if (field.equals(lossField())) {
            return trial.loss();
        }
        return trial.result().get(field) instanceof Number number ? number.doubleValue() : Double.NaN;
    }

    /** The objectives as a journal and a report name them, such as {@code minimize error, maximize speed}. */
    public String describeObjectives() {
        return objectives.entrySet().stream()
                .map(objective -> objective.getValue().label() + " " + objective.getKey())
                .collect(Collectors.joining(", "));
    }

    private List<Double> excesses(Trial trial) {
        List<Double> excesses = new ArrayList<>();
        for (Constraint constraint : constraints) {
            double value = value(trial, constraint.field());
            if (Double.isFinite(constraint.min())) {
                excesses.add(share(constraint.min() - value, constraint.min()));
            }
            if (Double.isFinite(constraint.max())) {
                excesses.add(share(value - constraint.max(), constraint.max()));
            }
        }
        return excesses;
    }

    private static double share(double excess, double bound) {
        return clamp(excess / (bound == 0 ? 1 : Math.abs(bound)), -LARGEST_EXCESS, LARGEST_EXCESS);
    }
}
