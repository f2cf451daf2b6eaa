package io.github.camelmpi.sweep.search.gp;

import io.github.camelmpi.sweep.search.common.Observation;
import io.github.camelmpi.sweep.search.common.Observations;
import io.github.camelmpi.sweep.search.common.UnitCube;
import io.github.camelmpi.sweep.solver.Tried;
import io.github.camelmpi.sweep.space.Point;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.random.RandomGenerator;

/** The model of the whole space. It holds a bounded number of trials: the best, the latest, and a spread of the rest. */
record GlobalModel(UnitCube cube, Observations history, Surrogate surrogate, RandomGenerator random) {

    private static final int CAPACITY = 180;
    private static final int POOL = 1000;
    private static final int MOST_IN_FLIGHT = 64;
    private static final int ANCHORS = 10;
    private static final int RIDGE_PROBES = 5;

    Optional<Point> propose(List<double[]> inFlight, Tried tried) {
        List<Observation> best = history.best(history.hasSeveralObjectives() ? 3 * ANCHORS : ANCHORS);
        List<double[]> anchors = best.stream().map(Observation::x).toList();
        List<double[]> pending = inFlight.subList(0, Math.min(MOST_IN_FLIGHT, inFlight.size()));
        Acquisition acquisition = surrogate.acquisition(selection(), pending, best, pending, history.failureRate());
        return new AcquisitionSearch(cube, acquisition, new Bounds(cube.filled(0), cube.filled(1)), tried, random)
                .best(anchors, 128)
                .map(cube::point);
    }

    CovarianceKernel kernel() {
        return surrogate.losses(selection()).kernel();
    }

    /** The best trial that a ridge, or a different choice, separates from each of the known minima. */
    Optional<Observation> newBasin(List<Observation> minima) {
        List<Observation> data = selection();
        GaussianProcess model = surrogate.losses(data);
        return data.stream()
                .filter(trial -> !trial.failed())
                .sorted(Observation.BEST_FIRST)
                .filter(trial -> minima.stream().allMatch(minimum -> areSeparated(model, trial.x(), minimum.x())))
                .findFirst();
    }

    private boolean areSeparated(GaussianProcess model, double[] a, double[] b) {
        if (cube.distanceSquared(a, b, cube.filled(1)) < 0.005 * cube.dimensions()) {
            return false;
        }
        if (!Arrays.equals(a, cube.numeric(), a.length, b, cube.numeric(), b.length)) {
            return true;
        }
        double rim = Math.max(model.mean(a), model.mean(b));
        double[] between = a.clone();
        for (int probe = 1; probe <= RIDGE_PROBES; probe++) {
            for (int axis = 0; axis < cube.numeric(); axis++) {
                between[axis] = a[axis] + (b[axis] - a[axis]) * probe / (RIDGE_PROBES + 1);
            }
            if (model.mean(between) > rim) {
                return true;
            }
        }
        return false;
    }

    private List<Observation> selection() {
        if (history.size() <= CAPACITY) {
            return history.all();
        }
        Set<Observation> chosen =
                new LinkedHashSet<>(history.best(CAPACITY / (history.hasSeveralObjectives() ? 2 : 4)));
        chosen.addAll(history.latest(CAPACITY / 6));
        List<Observation> pool = new ArrayList<>(history.all());
        if (pool.size() > POOL) {
            pool = random.ints(POOL, 0, pool.size()).mapToObj(pool::get).toList();
        }
        double[] weights = cube.filled(1);
        double[] gaps = new double[pool.size()];
        Arrays.fill(gaps, Double.POSITIVE_INFINITY);
        List<Observation> selection = new ArrayList<>(chosen);
        // Farthest first: each next trial is the one that is least like all those before it.
        for (int next = 0; next < CAPACITY; next++) {
            double[] added = selection.get(next).x();
            int farthest = 0;
            for (int i = 0; i < gaps.length; i++) {
                gaps[i] = Math.min(gaps[i], cube.distanceSquared(pool.get(i).x(), added, weights));
                farthest = gaps[i] > gaps[farthest] ? i : farthest;
            }
            if (next == selection.size() - 1) {
                if (gaps[farthest] == 0) {
                    break;
                }
                selection.add(pool.get(farthest));
            }
        }
        return selection;
    }
}
