package io.github.camelmpi.sweep.search.tpe;

import io.github.camelmpi.sweep.search.common.LearningSolver;
import io.github.camelmpi.sweep.search.common.Observation;
import io.github.camelmpi.sweep.search.sampling.InitialDesign;
import io.github.camelmpi.sweep.search.sampling.QuasiRandomSolver;
import io.github.camelmpi.sweep.solver.Tried;
import io.github.camelmpi.sweep.space.Point;
import io.github.camelmpi.sweep.space.SearchSpace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The tree-structured Parzen estimator: draws candidates from the density of the good trials, and takes the one where
 * that most exceeds the density of the others. Failures and trials in flight count among the others.
 */
public final class TpeSolver extends LearningSolver {

    private static final int CANDIDATES = 24;
    private static final double GOOD_SHARE = 0.12;
    private static final int INITIAL_POINTS = 16;
    private static final double MUTATION_RATE = 0.2;
    /** How much more a failure counts against a point than a poor loss, if all of the latest trials have failed. */
    private static final double FAILURE_WEIGHT = 500;

    private static final int MOST_GOOD = 25;
    private static final int MOST_OTHERS = 400;

    private final InitialDesign initialDesign;

    public TpeSolver(SearchSpace space, long seed, long budget) {
        super(space, seed);
        long length = Math.min(INITIAL_POINTS, budget / 4);
        this.initialDesign = new InitialDesign(cube, history, new QuasiRandomSolver(space, random.nextLong()), length);
    }

    @Override
    protected Optional<Point> propose(Tried tried) {
        if (!initialDesign.isOver(tried)) {
            return initialDesign.next();
        }
        if (cube.numeric() > 0 && cube.numeric() < cube.dimensions() && random.nextDouble() < MUTATION_RATE) {
            double[] x = mutateBest();
            if (!history.isNearestAFailure(cube, x)) {
                return Optional.of(cube.point(x));
            }
        }
        List<Observation> best = history.best(Math.min(
                MOST_GOOD, (int) Math.ceil(GOOD_SHARE * history.ranked().size())));
        double[] widths = widths(best);
        double[] shares = new double[best.size()];
        Arrays.setAll(shares, rank -> 2.0 * (shares.length - rank) / (shares.length * (shares.length + 1)));
        ParzenEstimator good =
                new ParzenEstimator(cube, best.stream().map(Observation::x).toList(), shares, widths);
        ParzenEstimator others = ParzenEstimator.even(cube, others(best, tried), widths);
        ParzenEstimator failed = ParzenEstimator.even(cube, failures(), widths);
        double failureWeight = FAILURE_WEIGHT * Math.pow(history.failureRate(), 2);

        double[][] candidates = new double[CANDIDATES][];
        double[] ratios = new double[CANDIDATES];
        for (int i = 0; i < CANDIDATES; i++) {
            candidates[i] = good.sample(random);
            ratios[i] = good.density(candidates[i])
                    / (others.density(candidates[i]) + failureWeight * failed.density(candidates[i]));
        }
        return IntStream.range(0, CANDIDATES)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -ratios[i]))
                .map(i -> cube.point(candidates[i]))
                .filter(point -> !tried.contains(point))
                .findFirst()
                .or(() -> untried.near(cube.point(candidates[0]), tried));
    }

    /**
     * The best trial with another choice and a fresh number. A choice often moves the best place on other axes, which
     * the densities cannot see once the good trials all agree.
     */
    private double[] mutateBest() {
        double[] x = history.ranked().get(0).x().clone();
        int categorical = cube.numeric() + random.nextInt(cube.dimensions() - cube.numeric());
        int choices = cube.choices(categorical);
        int other = cube.choiceAt(categorical, x[categorical]) + 1 + random.nextInt(choices - 1);
        x[categorical] = cube.positionOfChoice(categorical, other % choices);
        int numeric = random.nextInt(cube.numeric());
        x[numeric] = cube.sample(numeric, random);
        return x;
    }

    private List<double[]> failures() {
        return history.latest(MOST_OTHERS).stream()
                .filter(Observation::failed)
                .map(Observation::x)
                .toList();
    }

    private List<double[]> others(List<Observation> good, Tried tried) {
        List<double[]> others = new ArrayList<>();
        for (Observation trial : history.latest(MOST_OTHERS)) {
            if (!good.contains(trial)) {
                others.add(trial.x());
            }
        }
        tried.inFlight().forEach(point -> others.add(cube.coordinates(point)));
        return others;
    }

    /** The spread of the good trials, but no less than a floor that sinks as the evidence grows. */
    private double[] widths(List<Observation> good) {
        double floor = Math.min(0.3, Math.sqrt(cube.dimensions()) / (history.size() + 1));
        double[] widths = cube.filled(Math.max(0.2, 2.0 / (good.size() + 2)));
        for (int axis = 0; axis < cube.numeric(); axis++) {
            double mean = 0;
            double square = 0;
            for (Observation trial : good) {
                mean += trial.x()[axis] / good.size();
                square += trial.x()[axis] * trial.x()[axis] / good.size();
            }
            double spread = Math.sqrt(Math.max(0, square - mean * mean));
            widths[axis] = Math.max(Math.max(0.6 * spread, floor), 0.4 * cube.cell(axis, mean));
        }
        return widths;
    }
}
