package io.github.camelmpi.sweep.search.population;

import static org.hipparchus.util.FastMath.clamp;

import io.github.camelmpi.sweep.search.common.LearningSolver;
import io.github.camelmpi.sweep.search.common.Observation;
import io.github.camelmpi.sweep.search.common.Randomness;
import io.github.camelmpi.sweep.solver.Tried;
import io.github.camelmpi.sweep.space.Point;
import io.github.camelmpi.sweep.space.SearchSpace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * CMA-ES without waiting: points are drawn from the distribution as it stands, and it is updated whenever a
 * population's worth of results is in. Choices are drawn from probabilities that follow the winners. A run that stalls starts
 * again elsewhere with twice the population.
 */
public final class CmaEsSolver extends LearningSolver {

    private record Draw(double[] x, Run run) {}

    private static final double FIRST_DEVIATION = 1.0 / 6;
    private static final int LARGEST_POPULATION = 512;
    private static final int REDRAWS = 10;

    private final Map<Point, Draw> draws = new HashMap<>();
    private @Nullable Run run;
    private int inFlight;

    public CmaEsSolver(SearchSpace space, long seed) {
        super(space, seed);
    }

    @Override
    protected Optional<Point> propose(Tried tried) {
        inFlight = tried.inFlight().size();
        if (run == null) {
            run = firstRun();
        } else if (run.hasStalled()) {
            run = new Run(cube.sample(random), cube.filled(0.25), Math.min(LARGEST_POPULATION, 2 * run.population));
        }
        Run current = run;
        for (int attempt = 0; attempt < REDRAWS; attempt++) {
            double[] x = current.draw();
            Point point = cube.point(x);
            if (!tried.contains(point)) {
                draws.put(point, new Draw(x, current));
                return Optional.of(point);
            }
        }
        Optional<Point> nearby = untried.near(cube.point(current.draw()), tried);
        nearby.ifPresent(point -> draws.put(point, new Draw(cube.coordinates(point), current)));
        return nearby;
    }

    @Override
    protected void learn(Point point, Observation result) {
        Draw draw = draws.remove(point);
        if (draw != null) {
            draw.run().learn(new Observation(draw.x(), result.evaluation()));
        } else if (run != null && !result.failed() && history.ranked().get(0).equals(result)) {
            run.learn(result);
        }
    }

    /** Starts in the middle, or, if there are trials already, at the best of them and as wide as the good ones lie. */
    private Run firstRun() {
        int population = Math.max(6, 4 + (int) (3 * Math.log(Math.max(1, cube.dimensions()))));
        double[] deviations = cube.filled(FIRST_DEVIATION);
        if (history.ranked().isEmpty()) {
            return new Run(cube.filled(0.5), deviations, population);
        }
        List<Observation> good = history.best(2 * population);
        double[] best = good.get(0).x();
        for (int axis = 0; axis < cube.numeric() && good.size() == 2 * population; axis++) {
            double square = 0;
            for (Observation trial : good) {
                square += Math.pow(trial.x()[axis] - best[axis], 2) / good.size();
            }
            deviations[axis] = clamp(Math.sqrt(square), 1e-4, FIRST_DEVIATION);
        }
        Run resumed = new Run(best, deviations, population);
        resumed.favour(good.subList(0, (good.size() + 1) / 2), 0.5);
        return resumed;
    }

    /** One descent, from its start until it stalls. */
    private final class Run {
        private final int population;
        private final SearchDistribution distribution;
        private final double[][] probabilities = new double[cube.dimensions()][];
        private final List<Observation> generation = new ArrayList<>();
        private @Nullable Observation best;
        private int generationsSinceBest;
        private boolean flat;

        Run(double[] mean, double[] deviations, int population) {
            this.population = population;
            // Without numeric axes the distribution has one that nothing reads.
            int axes = Math.max(1, cube.numeric());
            this.distribution = new SearchDistribution(Arrays.copyOf(mean, axes), Arrays.copyOf(deviations, axes));
            for (int axis = cube.numeric(); axis < probabilities.length; axis++) {
                probabilities[axis] = new double[cube.choices(axis)];
                Arrays.fill(probabilities[axis], 1.0 / probabilities[axis].length);
            }
        }

        boolean hasStalled() {
            return flat
                    || distribution.hasCollapsed()
                    || generationsSinceBest > 20 + 30 * cube.dimensions() / population;
        }

        double[] draw() {
            double[] sample = distribution.sample(random);
            // One more draw keeps the bounds from collecting points, and still lets an optimum on them be reached.
            if (Arrays.stream(sample).anyMatch(position -> position < 0 || position > 1)) {
                sample = distribution.sample(random);
            }
            double[] x = Arrays.copyOf(sample, cube.dimensions());
            for (int axis = 0; axis < cube.numeric(); axis++) {
                // An integer would freeze once the distribution is narrower than its cell.
                if (distribution.deviation(axis) < 0.3 * cube.cell(axis, x[axis])
                        && random.nextDouble() < 2.0 / (population * cube.numeric())) {
                    x[axis] = cube.step(axis, x[axis], random.nextBoolean() ? 1 : -1);
                }
                x[axis] = clamp(x[axis], 0, 1);
            }
            for (int axis = cube.numeric(); axis < x.length; axis++) {
                x[axis] = cube.positionOfChoice(axis, Randomness.pick(probabilities[axis], random));
            }
            return x;
        }

        void learn(Observation result) {
            generation.add(result);
            if (generation.size() < Math.max(population, inFlight)) {
                return;
            }
            generation.sort(Observation.BEST_FIRST);
            Observation winner = generation.get(0);
            boolean better = !winner.failed() && (best == null || winner.beats(best));
            generationsSinceBest = better ? 0 : generationsSinceBest + 1;
            if (winner.beats(generation.get(generation.size() - 1))) {
                best = better ? winner : best;
                distribution.update(generation.stream().map(Observation::x).toList());
                favour(generation.subList(0, generation.size() / 2), 0.3);
            } else {
                // All failed, or all are equal: there is no way downhill from here.
                flat = true;
            }
            generation.clear();
        }

        /** Moves the probabilities towards the winners' choices, the best first, and leaves every choice a chance. */
        void favour(List<Observation> winners, double rate) {
            int count = winners.size();
            double open = 0.25 / Math.max(2, probabilities.length - cube.numeric());
            for (int axis = cube.numeric(); axis < probabilities.length; axis++) {
                double[] shares = probabilities[axis];
                Arrays.setAll(shares, choice -> (1 - rate) * shares[choice] + rate * open / shares.length);
                for (int rank = 0; rank < count; rank++) {
                    double weight = 2.0 * (count - rank) / (count * (count + 1));
                    shares[cube.choiceAt(axis, winners.get(rank).x()[axis])] += rate * (1 - open) * weight;
                }
            }
        }
    }
}
