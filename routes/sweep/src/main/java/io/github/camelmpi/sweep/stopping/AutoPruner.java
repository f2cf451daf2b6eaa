package io.github.camelmpi.sweep.stopping;

import io.github.camelmpi.sweep.solver.Pruner;
import io.github.camelmpi.sweep.trial.Curve;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * Prunes a trial that is behind the best completed one, and that a hopeful forecast does not bring level with it. So a slow
 * starter that is still falling goes on, and a quick one that has flattened out does not. Until a trial has completed,
 * it is successive halving, which also stops a trial that has got worse than it began.
 */
final class AutoPruner implements Pruner {

    /** The share of its own trend that a trial is granted on top of the forecast. */
    private static final double BENEFIT_OF_DOUBT = 0.3;

    private final Pruner halving = new AshaPruner();

    @Override
    public String name() {
        return "auto";
    }

    @Override
    public boolean shouldPrune(Curve trial, Peers peers) {
        int size = trial.size();
        if (size < 2) {
            return false;
        }
        Curve best = peers.completed().stream()
                .min(Comparator.comparingDouble(Curve::lastLoss))
                .orElse(null);
        // The best of the latest reports, since one may be a spike.
        double loss = IntStream.range(size - Math.max(2, size / 5), size)
                .mapToDouble(trial::loss)
                .min()
                .orElseThrow();
        if (best == null) {
            boolean diverges =
                    loss > trial.loss(0) && peers.all().stream().anyMatch(other -> other.lastLoss() < trial.loss(0));
            return diverges || halving.shouldPrune(trial, peers);
        }
        Forecast forecast = Forecast.of(trial, peers.completed(), peers.maxSteps());
        double bestThen = best.loss(Math.min(best.indexAt(trial.lastStep()), best.size() - 1));
        return loss > bestThen && loss - forecast.gain() - BENEFIT_OF_DOUBT * forecast.trend() > best.lastLoss();
    }
}
