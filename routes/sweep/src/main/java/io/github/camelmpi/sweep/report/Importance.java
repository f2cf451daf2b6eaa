package io.github.camelmpi.sweep.report;

import io.github.camelmpi.sweep.space.Choice;
import io.github.camelmpi.sweep.space.SearchSpace;
import io.github.camelmpi.sweep.trial.Trial;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Each parameter's share of the variance that a forest of regression trees explains: the mean decrease in impurity. The
 * trees are extremely randomised, so a parameter gains nothing from having many values.
 */
final class Importance {

    static final int LEAST_TRIALS = 10;

    private static final int MOST_TRIALS = 1000;
    private static final int TREES = 64;
    private static final int LEAST_SPLIT = 5;

    /** Costs above this quantile count as equal to it, so that a few wild ones do not decide all. */
    private static final double CAP = 0.9;

    private record Sample(double[] x, double cost) {}

    private final SearchSpace space;
    private final double[] gains;
    private final RandomGenerator random = new Random(0);

    private Importance(SearchSpace space) {
        this.space = space;
        gains = new double[space.dimensions()];
    }

    /**
     * Shares that add up to 1, by axis; nothing if the trials are too few or all alike.
     *
     * @param cost lower is better
     */
    static Optional<double[]> of(SearchSpace space, List<Trial> trials, ToDoubleFunction<Trial> cost) {
        if (trials.size() < LEAST_TRIALS) {
            return Optional.empty();
        }
        Importance forest = new Importance(space);
        int count = Math.min(trials.size(), MOST_TRIALS);
        List<Trial> chosen = IntStream.range(0, count)
                .mapToObj(i -> trials.get((int) ((long) i * trials.size() / count)))
                .toList();
        double[] sorted = chosen.stream().mapToDouble(cost).sorted().toArray();
        double quantile = sorted[(int) (CAP * (count - 1))];
        double cap = quantile > sorted[0] ? quantile : sorted[count - 1];
        List<Sample> samples = chosen.stream()
                .map(trial -> new Sample(
                        forest.positions(trial),
                        (Math.min(cost.applyAsDouble(trial), cap) - sorted[0]) / (cap - sorted[0])))
                .toList();
        for (int tree = 0; tree < TREES; tree++) {
            forest.split(samples);
        }
        double total = Arrays.stream(forest.gains).sum();
        return total > 0
                ? Optional.of(
                        Arrays.stream(forest.gains).map(gain -> gain / total).toArray())
                : Optional.empty();
    }

    /** NaN on an inactive axis. */
    private double[] positions(Trial trial) {
        return IntStream.range(0, gains.length)
                .mapToDouble(axis -> {
                    String name = space.parameters().get(axis).name();
                    return trial.parameters().containsKey(name)
                            ? space.axes()
                                    .get(axis)
                                    .positionOf(trial.parameters().get(name))
                            : Double.NaN;
                })
                .toArray();
    }

    private void split(List<Sample> samples) {
        int bestAxis = -1;
        double bestGain = 0;
        Predicate<Sample> bestCut = sample -> true;
        for (int axis = 0; axis < gains.length && samples.size() >= LEAST_SPLIT; axis++) {
            Predicate<Sample> cut = randomCut(samples, axis);
            double gain = gain(samples, cut);
            if (gain > bestGain) {
                bestAxis = axis;
                bestGain = gain;
                bestCut = cut;
            }
        }
        if (bestAxis >= 0) {
            gains[bestAxis] += bestGain;
            samples.stream()
                    .collect(Collectors.partitioningBy(bestCut))
                    .values()
                    .forEach(this::split);
        }
    }

    /** A conditional parameter cuts only where it is always active, so that it gets none of its parent's credit. */
    private Predicate<Sample> randomCut(List<Sample> samples, int axis) {
        DoubleSummaryStatistics range =
                samples.stream().mapToDouble(sample -> sample.x()[axis]).summaryStatistics();
        if (space.parameters().get(axis) instanceof Choice && !Double.isNaN(range.getMin())) {
            double choice = samples.get(random.nextInt(samples.size())).x()[axis];
            return sample -> sample.x()[axis] == choice;
        }
        double threshold = range.getMin() + random.nextDouble() * (range.getMax() - range.getMin());
        return sample -> sample.x()[axis] < threshold;
    }

    private static double gain(List<Sample> samples, Predicate<Sample> cut) {
        double[] sums = new double[2];
        double[] counts = new double[2];
        for (Sample sample : samples) {
            int side = cut.test(sample) ? 1 : 0;
            sums[side] += sample.cost();
            counts[side]++;
        }
        double difference = sums[0] / counts[0] - sums[1] / counts[1];
        return counts[0] * counts[1] == 0 ? 0 : difference * difference * counts[0] * counts[1] / samples.size();
    }
}
