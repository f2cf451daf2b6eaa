package io.github.camelmpi.sweep.stopping;

import io.github.camelmpi.sweep.trial.Curve;
import java.util.Comparator;
import java.util.List;

/**
 * How much a trial's loss will still fall.
 *
 * @param trend if it went on as in the latter half of its steps, straight in their logarithm, which is usually too hopeful
 * @param gain going by the completed trials that were nearest to it at its step, diverged ones aside, and less if it is flatter than they were
 */
record Forecast(double trend, double gain) {

    private static final int NEIGHBOURS = 3;

    static Forecast of(Curve trial, List<Curve> completed, long lastStep) {
        long step = trial.lastStep();
        List<Curve> nearest = completed.stream()
                .filter(other ->
                        Double.isFinite(other.lossAt(step) - other.lastLoss()) && other.lastLoss() <= other.loss(0))
                .sorted(Comparator.comparingDouble(other -> Math.abs(other.lossAt(step) - trial.lastLoss())))
                .limit(NEIGHBOURS)
                .toList();
        double gain = nearest.stream()
                .mapToDouble(other -> Math.max(0, other.lossAt(step) - other.lastLoss()))
                .average()
                .orElse(0);
        double theirs = nearest.stream()
                .mapToDouble(other -> trend(other, step, lastStep))
                .average()
                .orElse(0);
        double own = trend(trial, step, lastStep);
        return new Forecast(own, trial.size() > 1 && own < theirs ? gain * own / theirs : gain);
    }

    private static double trend(Curve curve, long step, long lastStep) {
        int to = curve.indexAt(step);
        int from = Math.min(curve.indexAt((step + 1) / 2), to - 1);
        if (from < 0 || step >= lastStep) {
            return 0;
        }
        double slope = (curve.loss(from) - curve.loss(to)) / Math.log((double) curve.step(to) / curve.step(from));
        return slope > 0 && Double.isFinite(slope) ? slope * Math.log((double) lastStep / step) : 0;
    }
}
