package io.github.camelmpi.sweep.search.gp;

import static org.hipparchus.util.FastMath.clamp;

import io.github.camelmpi.sweep.search.common.Observation;
import io.github.camelmpi.sweep.search.common.Observations;
import io.github.camelmpi.sweep.search.common.UnitCube;
import io.github.camelmpi.sweep.solver.Tried;
import io.github.camelmpi.sweep.space.Point;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;

/**
 * A descent into one minimum, with a model of only the trials around it. The box in which that model is trusted
 * grows while long steps succeed and shrinks otherwise, so the model resolves ever finer detail. Categories stay fixed.
 */
final class TrustRegion {

    private record Step(Observation from, double length) {}

    private record Neighbour(Observation trial, double distance) {}

    private static final double FIRST_RADIUS = 0.15;
    private static final double LARGEST_RADIUS = 0.4;
    private static final double NARROW_RADIUS = 0.015;
    private static final double SETTLED_RADIUS = 3e-3;
    private static final double SPENT_RADIUS = 1e-8;
    private static final double LARGEST_STRETCH = 4;
    private static final int MOST_IN_FLIGHT = 64;

    private final UnitCube cube;
    private final Surrogate surrogate;
    private final Map<Point, Step> steps = new HashMap<>();
    private Observation centre;
    private double radius = FIRST_RADIUS;
    /** The box's half-width on each numeric axis, in radii. */
    private double[] stretch;

    TrustRegion(UnitCube cube, Observation centre, CovarianceKernel kernel) {
        this.cube = cube;
        this.surrogate = new Surrogate(cube);
        this.centre = centre;
        this.stretch = stretchOf(kernel);
    }

    Observation centre() {
        return centre;
    }

    /** Whether the minimum is known well enough to compare it with another. */
    boolean isNarrow() {
        return radius < NARROW_RADIUS;
    }

    /** Whether the minimum is located, so that more steps only add digits. */
    boolean isSettled() {
        return radius < SETTLED_RADIUS;
    }

    boolean isSpent() {
        return radius < SPENT_RADIUS;
    }

    Optional<Point> propose(Observations history, List<double[]> inFlight, Tried tried, RandomGenerator random) {
        List<Observation> data = neighbours(history);
        Optional<double[]> found = Optional.empty();
        if (data.stream()
                .anyMatch(trial -> !trial.failed() && !trial.evaluation().equals(centre.evaluation()))) {
            Bounds surroundings = bounds(2 * radius);
            List<double[]> pending = inFlight.stream()
                    .filter(surroundings::contains)
                    .limit(MOST_IN_FLIGHT)
                    .toList();
            List<double[]> rivals =
                    pending.stream().filter(bounds(radius)::contains).toList();
            Acquisition acquisition =
                    surrogate.acquisition(data, pending, List.of(centre), rivals, history.failureRate());
            stretch = stretchOf(acquisition.kernel());
            found = new AcquisitionSearch(cube, acquisition, bounds(radius), tried, random)
                    .best(List.of(centre.x()), 32);
        }
        if (found.isEmpty()) {
            // The neighbourhood is flat, or all its points have been tried.
            radius = 0;
            return Optional.empty();
        }
        Point point = cube.point(found.get());
        steps.put(point, new Step(centre, distance(found.get())));
        return Optional.of(point);
    }

    /** Takes the result of one of this region's own steps. */
    void learn(Point point, Observation result) {
        Step step = steps.remove(point);
        if (step == null) {
            return;
        }
        // Steps that were out together say much the same about the radius.
        double weight = 1 / Math.sqrt(1.0 + steps.size());
        double towardsStep = clamp(Math.sqrt(2.5 * step.length() / Math.max(radius, SPENT_RADIUS)), 0.5, 1.6);
        double afterMiss = Math.pow(0.5, 1 / (2 + 0.5 * cube.numeric()));
        double factor = result.beats(step.from()) ? towardsStep : Math.min(towardsStep, afterMiss);
        radius = Math.min(LARGEST_RADIUS, radius * Math.pow(factor, weight));
        if (result.beats(centre)) {
            centre = result;
        }
    }

    /** Moves to a better point that was found some other way. */
    void moveTo(Observation better) {
        radius = Math.max(radius, Math.min(FIRST_RADIUS, distance(better.x())));
        centre = better;
    }

    /** How far a point is from the centre, as the radius of the box that just holds it. */
    double distance(double[] x) {
        double distance = 0;
        for (int axis = 0; axis < x.length; axis++) {
            double offset = Math.abs(x[axis] - centre.x()[axis]);
            distance = Math.max(distance, axis < cube.numeric() ? offset / stretch[axis] : Math.signum(offset));
        }
        return distance;
    }

    private Bounds bounds(double halfWidth) {
        Bounds bounds = new Bounds(centre.x().clone(), centre.x().clone());
        for (int axis = 0; axis < cube.numeric(); axis++) {
            bounds.low()[axis] = Math.max(0, centre.x()[axis] - halfWidth * stretch[axis]);
            bounds.high()[axis] = Math.min(1, centre.x()[axis] + halfWidth * stretch[axis]);
        }
        return bounds;
    }

    private List<Observation> neighbours(Observations history) {
        double[] weights = new double[cube.dimensions()];
        Arrays.setAll(weights, axis -> axis < cube.numeric() ? 1 / (stretch[axis] * stretch[axis]) : 0.25);
        return history.all().stream()
                .map(trial -> new Neighbour(trial, cube.distanceSquared(trial.x(), centre.x(), weights)))
                .sorted(Comparator.comparingDouble(Neighbour::distance))
                .limit(Math.min(150, 12 + 10 * cube.numeric()))
                .map(Neighbour::trial)
                .toList();
    }

    /** The box is long where the loss changes slowly. */
    private double[] stretchOf(CovarianceKernel kernel) {
        double typical = Math.exp(
                Arrays.stream(kernel.logs(), 0, cube.numeric()).average().orElse(0));
        double[] lengths = new double[cube.numeric()];
        Arrays.setAll(lengths, axis -> clamp(kernel.length(axis) / typical, 1 / LARGEST_STRETCH, LARGEST_STRETCH));
        return lengths;
    }
}
