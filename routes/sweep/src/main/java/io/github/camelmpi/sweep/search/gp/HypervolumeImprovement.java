package io.github.camelmpi.sweep.search.gp;

import io.github.camelmpi.sweep.search.gp.GaussianProcess.Prediction;
import io.github.camelmpi.sweep.value.ParetoFront;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The negative logarithm of the expected gain in the hypervolume that a front dominates, with a process for each objective.
 *
 * <p>What the front leaves undominated is cut into boxes. The objectives are independent, so the expected gain in a box is
 * the product of those along its edges. Volumes are in the objectives' own units: each warp is taken to be straight
 * between the front's values.
 */
final class HypervolumeImprovement implements Lbfgs.Smooth {

    record Objective(GaussianProcess process, LossWarp.Warped warp) {
        double expectedAt(double[] x) {
            return warp.back().applyAsDouble(process.mean(x));
        }
    }

    /** From one knot to another on each objective; -1 stands for minus infinity. */
    private record Box(int[] low, int[] high) {}

    /** The expected improvement on each knot of one objective, after a 0 for minus infinity, and its derivatives. */
    private record Gains(Prediction prediction, double[] values, double[] byMean, double[] byDeviation) {}

    /** The reference point lies beyond the front by this share of all the trials' range, */
    private static final double MARGIN = 0.1;

    /** and by this share of the way to the worst trial, so that a front which is still a corner can grow. */
    private static final double REACH = 0.6;

    private static final double LEAST_GAIN = 1e-300;

    private final List<Objective> objectives;

    /** For each objective, the front's values in order, and then the reference point's, all warped. */
    private final double[][] knots;

    /** The loss per unit of warped value below each knot. */
    private final double[][] scales;

    private List<Box> boxes;

    /** @param trials the losses of the feasible trials, and those expected of the ones in flight; at least one */
    HypervolumeImprovement(List<Objective> objectives, List<List<Double>> trials) {
        this.objectives = objectives;
        ParetoFront<List<Double>> undominated = new ParetoFront<>();
        trials.forEach(losses -> undominated.improve(losses, losses));
        List<List<Double>> front = undominated.sorted();
        int count = objectives.size();
        double[][] values = new double[count][];
        knots = new double[count][];
        scales = new double[count][];
        for (int objective = 0; objective < count; objective++) {
            values[objective] = withReference(column(front, objective), column(trials, objective));
            LossWarp.Warped warp = objectives.get(objective).warp();
            knots[objective] =
                    Arrays.stream(values[objective]).map(warp.forth()).toArray();
            scales[objective] = scales(knots[objective], warp);
        }
        int[] bottom = new int[count];
        Arrays.fill(bottom, -1);
        boxes = List.of(new Box(
                bottom, Arrays.stream(knots).mapToInt(own -> own.length - 1).toArray()));
        for (List<Double> member : front) {
            exclude(IntStream.range(0, count)
                    .map(i -> Arrays.binarySearch(values[i], member.get(i)))
                    .toArray());
        }
    }

    private static double[] column(List<List<Double>> trials, int objective) {
        return trials.stream()
                .mapToDouble(losses -> losses.get(objective))
                .distinct()
                .sorted()
                .toArray();
    }

    private static double[] withReference(double[] front, double[] all) {
        double worst = front[front.length - 1];
        double[] values = Arrays.copyOf(front, front.length + 1);
        double range = all[all.length - 1] - all[0];
        values[front.length] = Math.max(
                Math.nextUp(worst), worst + REACH * (all[all.length - 1] - worst) + MARGIN * (range > 0 ? range : 1));
        return values;
    }

    private static double[] scales(double[] knots, LossWarp.Warped warp) {
        double[] scales = new double[knots.length];
        for (int k = 0; k < knots.length; k++) {
            double below = Math.min(k == 0 ? knots[0] - 0.1 : knots[k - 1], knots[k] - 1e-6);
            scales[k] = (warp.back().applyAsDouble(knots[k]) - warp.back().applyAsDouble(below)) / (knots[k] - below);
        }
        return scales;
    }

    /** Cuts what a member of the front dominates out of the boxes. */
    private void exclude(int[] member) {
        List<Box> kept = new ArrayList<>();
        for (Box box : boxes) {
            if (IntStream.range(0, member.length).anyMatch(i -> member[i] >= box.high()[i])) {
                kept.add(box);
                continue;
            }
            int[] low = box.low().clone();
            for (int i = 0; i < member.length; i++) {
                if (member[i] > low[i]) {
                    int[] high = box.high().clone();
                    high[i] = member[i];
                    kept.add(new Box(low.clone(), high));
                    low[i] = member[i];
                }
            }
        }
        boxes = kept;
    }

    @Override
    public double evaluate(double[] x, double[] gradient) {
        int count = objectives.size();
        Gains[] gains = new Gains[count];
        Arrays.setAll(gains, i -> gains(i, objectives.get(i).process().at(x, gradient.length > 0)));
        double total = LEAST_GAIN;
        double[] byMean = new double[count];
        double[] byDeviation = new double[count];
        double[] edges = new double[count];
        for (Box box : boxes) {
            double volume = 1;
            for (int i = 0; i < count; i++) {
                edges[i] = edge(gains[i].values(), box, i);
                volume *= Math.max(0, edges[i]);
            }
            total += volume;
            for (int i = 0; i < count && volume > 0 && gradient.length > 0; i++) {
                byMean[i] += volume / edges[i] * edge(gains[i].byMean(), box, i);
                byDeviation[i] += volume / edges[i] * edge(gains[i].byDeviation(), box, i);
            }
        }
        Arrays.fill(gradient, 0);
        for (int i = 0; i < count; i++) {
            Prediction prediction = gains[i].prediction();
            for (int axis = 0; axis < gradient.length; axis++) {
                gradient[axis] -= (byMean[i] * prediction.meanSlope()[axis]
                                + byDeviation[i] * prediction.deviationSlope()[axis])
                        / total;
            }
        }
        return -Math.log(total);
    }

    private static double edge(double[] atKnots, Box box, int objective) {
        return atKnots[box.high()[objective] + 1] - atKnots[box.low()[objective] + 1];
    }

    private Gains gains(int objective, Prediction prediction) {
        int length = knots[objective].length + 1;
        Gains gains = new Gains(prediction, new double[length], new double[length], new double[length]);
        double lastGain = 0;
        double lastCumulative = 0;
        double lastDensity = 0;
        for (int k = 1; k < length; k++) {
            double z = (knots[objective][k - 1] - prediction.mean()) / prediction.deviation();
            StandardNormal.Improvement expected = StandardNormal.improvement(z);
            double gain = prediction.deviation() * expected.value();
            double cumulative = expected.slope();
            double density = expected.value() - z * cumulative;
            double scale = scales[objective][k - 1];
            gains.values()[k] = gains.values()[k - 1] + scale * (gain - lastGain);
            gains.byMean()[k] = gains.byMean()[k - 1] - scale * (cumulative - lastCumulative);
            gains.byDeviation()[k] = gains.byDeviation()[k - 1] + scale * (density - lastDensity);
            lastGain = gain;
            lastCumulative = cumulative;
            lastDensity = density;
        }
        return gains;
    }
}
