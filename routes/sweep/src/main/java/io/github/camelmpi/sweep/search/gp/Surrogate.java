package io.github.camelmpi.sweep.search.gp;

import io.github.camelmpi.sweep.search.common.Observation;
import io.github.camelmpi.sweep.search.common.UnitCube;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The models of one part of the space: one of the loss, and one of failure if trials have failed there. */
record Surrogate(UnitCube cube, ModelFitter lossFitter, ModelFitter failureFitter) {

    Surrogate(UnitCube cube) {
        this(cube, ModelFitter.ofLosses(cube), ModelFitter.ofSigns(cube));
    }

    /**
     * @param data at least one success among them
     * @param incumbents the points to improve on. The model's prediction for them counts, since a loss may have been luck.
     */
    Acquisition acquisition(
            List<Observation> data, List<double[]> inFlight, Stream<double[]> incumbents, double failureRate) {
        FeasibilityModel feasibility = feasibility(data, failureRate);
        GaussianProcess process = lossFitter.condition(withImputedFailures(data, feasibility), inFlight);
        double incumbent = incumbents.mapToDouble(process::mean).min().orElseThrow();
        return new Acquisition(process, incumbent, feasibility);
    }

    GaussianProcess losses(List<Observation> data) {
        return lossFitter.condition(withImputedFailures(data, feasibility(data, 0)), List.of());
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
