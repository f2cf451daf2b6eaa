package io.github.camelmpi.sweep.search.gp;

import io.github.camelmpi.sweep.search.common.Observation;
import io.github.camelmpi.sweep.search.common.UnitCube;
import io.github.camelmpi.sweep.solver.Evaluation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The models of one part of the space: one for each objective and constraint, and one of failure if trials have failed there. */
final class Surrogate {

    /** Losses beyond a gap of so many times the spread of the better ones are outliers. */
    private static final double OUTLIER_GAP = 50;

    private final UnitCube cube;
    private final ModelFitter failureFitter;
    private final Map<Integer, ModelFitter> lossFitters = new HashMap<>();
    private final Map<Integer, ModelFitter> excessFitters = new HashMap<>();

    Surrogate(UnitCube cube) {
        this.cube = cube;
        failureFitter = ModelFitter.ofSigns(cube);
    }

    /**
     * Until a trial is feasible, it only looks for one.
     *
     * @param data at least one success among them
     * @param incumbents the trials to improve on. The model's prediction for them counts, since a loss may have been luck.
     * @param rivals those of the points in flight that must be improved on too
     */
    Acquisition acquisition(
            List<Observation> data,
            List<double[]> inFlight,
            List<Observation> incumbents,
            List<double[]> rivals,
            double failureRate) {
        FeasibilityModel feasibility = feasibility(data, failureRate);
        List<ConstraintModel> constraints = constraints(data, inFlight);
        List<Lbfgs.Smooth> terms = new ArrayList<>(constraints);
        Stream<double[]> feasibleRivals =
                rivals.stream().filter(x -> constraints.stream().allMatch(model -> model.expectsToHoldAt(x)));
        if (incumbents.get(0).losses().size() > 1) {
            List<Observation> tamed =
                    withoutOutliers(data, incumbents.get(0).losses().size());
            List<HypervolumeImprovement.Objective> objectives =
                    objectives(tamed, inFlight, incumbents.get(0).losses().size());
            List<List<Double>> known = Stream.concat(
                            tamed.stream().filter(Observation::isFeasible).map(Observation::losses),
                            feasibleRivals.map(x -> objectives.stream()
                                    .map(objective -> objective.expectedAt(x))
                                    .toList()))
                    .toList();
            if (!known.isEmpty()) {
                terms.add(new HypervolumeImprovement(objectives, known));
            }
            return new Acquisition(terms, objectives.get(0).process().kernel(), feasibility);
        }
        GaussianProcess process = fitter(lossFitters, 0).condition(withImputedFailures(data, feasibility), inFlight);
        Stream.concat(incumbents.stream().filter(Observation::isFeasible).map(Observation::x), feasibleRivals)
                .mapToDouble(process::mean)
                .min()
                .ifPresent(incumbent -> terms.add(new ExpectedImprovement(process, incumbent)));
        return new Acquisition(terms, process.kernel(), feasibility);
    }

    /** The successes, with the losses of diverged trials brought near the others. They would dwarf every volume. */
    private static List<Observation> withoutOutliers(List<Observation> data, int objectives) {
        double[] ceilings = IntStream.range(0, objectives)
                .mapToDouble(index -> ceiling(column(data, Evaluation::losses, index)))
                .toArray();
        return data.stream()
                .filter(trial -> !trial.failed())
                .map(trial -> {
                    List<Double> losses = IntStream.range(0, objectives)
                            .mapToObj(index -> Math.min(trial.losses().get(index), ceilings[index]))
                            .toList();
                    return new Observation(
                            trial.x(), new Evaluation(losses, trial.evaluation().excesses()));
                })
                .toList();
    }

    private static double ceiling(List<Observation> trials) {
        double[] losses = trials.stream()
                .mapToDouble(Observation::loss)
                .distinct()
                .sorted()
                .toArray();
        for (int next = Math.max(3, losses.length / 2); next < losses.length; next++) {
            double spread = losses[next - 1] - losses[0];
            if (losses[next] - losses[next - 1] > OUTLIER_GAP * spread) {
                return losses[next - 1] + spread;
            }
        }
        return Double.POSITIVE_INFINITY;
    }

    private List<HypervolumeImprovement.Objective> objectives(
            List<Observation> data, List<double[]> inFlight, int count) {
        List<HypervolumeImprovement.Objective> objectives = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            List<Observation> losses = column(data, Evaluation::losses, index);
            ModelFitter fitter = fitter(lossFitters, index);
            objectives.add(
                    new HypervolumeImprovement.Objective(fitter.condition(losses, inFlight), fitter.warpOf(losses)));
        }
        return objectives;
    }

    private List<ConstraintModel> constraints(List<Observation> data, List<double[]> inFlight) {
        List<ConstraintModel> models = new ArrayList<>();
        for (int index = 0; ; index++) {
            List<Observation> excesses = column(data, Evaluation::excesses, index);
            if (excesses.isEmpty()) {
                return models;
            }
            ModelFitter fitter = fitter(excessFitters, index);
            models.add(new ConstraintModel(
                    fitter.condition(excesses, inFlight),
                    fitter.warpOf(excesses).forth().applyAsDouble(0)));
        }
    }

    /** One of the values of the trials that have it, in place of their loss. */
    private static List<Observation> column(
            List<Observation> data, Function<Evaluation, List<Double>> values, int index) {
        return data.stream()
                .filter(trial -> !trial.failed()
                        && index < values.apply(trial.evaluation()).size())
                .map(trial -> new Observation(
                        trial.x(), values.apply(trial.evaluation()).get(index)))
                .toList();
    }

    private ModelFitter fitter(Map<Integer, ModelFitter> fitters, int index) {
        return fitters.computeIfAbsent(index, first -> ModelFitter.ofLosses(cube));
    }

    GaussianProcess losses(List<Observation> data) {
        return fitter(lossFitters, 0).condition(withImputedFailures(data, feasibility(data, 0)), List.of());
    }

    private @Nullable FeasibilityModel feasibility(List<Observation> data, double failureRate) {
        return data.stream().anyMatch(Observation::failed)
                ? FeasibilityModel.learn(failureFitter, data, failureRate)
                : null;
    }

    /**
     * A failure among successes is bad luck, and is left out. Where failures gather, each counts as at least the median
     * loss: otherwise a slope that leads over the edge would draw trial after trial there.
     */
    private List<Observation> withImputedFailures(List<Observation> data, @Nullable FeasibilityModel feasibility) {
        if (feasibility == null) {
            return data;
        }
        List<Observation> successes =
                data.stream().filter(trial -> !trial.failed()).toList();
        double[] sorted =
                successes.stream().mapToDouble(Observation::loss).sorted().toArray();
        double median = sorted[sorted.length / 2];
        List<Observation> completed = new ArrayList<>(successes);
        for (Observation trial : data) {
            if (trial.failed() && feasibility.isHazardous(trial.x())) {
                Observation nearest = cube.nearest(trial.x(), successes);
                completed.add(new Observation(trial.x(), Math.max(median, nearest.loss())));
            }
        }
        return completed;
    }
}
