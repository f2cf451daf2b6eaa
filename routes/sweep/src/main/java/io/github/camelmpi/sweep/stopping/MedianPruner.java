package io.github.camelmpi.sweep.stopping;

import io.github.camelmpi.sweep.solver.Pruner;
import io.github.camelmpi.sweep.trial.Curve;
import java.util.stream.IntStream;

/** Prunes a trial whose best loss so far is worse than the median of the completed trials at the same step. */
final class MedianPruner implements Pruner {

    private static final int LEAST_COMPLETED = 3;

    @Override
    public String name() {
        return "median";
    }

    @Override
    public boolean shouldPrune(Curve trial, Peers peers) {
        double[] losses = peers.completed().stream()
                .mapToDouble(other -> other.lossAt(trial.lastStep()))
                .filter(loss -> !Double.isNaN(loss))
                .sorted()
                .toArray();
        if (losses.length < LEAST_COMPLETED) {
            return false;
        }
        double median = losses[(losses.length - 1) / 2] / 2 + losses[losses.length / 2] / 2;
        return IntStream.range(0, trial.size()).noneMatch(back -> trial.loss(trial.size() - 1 - back) <= median);
    }
}
