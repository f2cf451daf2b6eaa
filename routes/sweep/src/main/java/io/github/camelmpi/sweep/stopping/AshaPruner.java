package io.github.camelmpi.sweep.stopping;

import io.github.camelmpi.sweep.solver.Pruner;
import io.github.camelmpi.sweep.trial.Curve;
import java.util.Arrays;
import java.util.List;

/**
 * Asynchronous successive halving. The rungs are the grace period and its multiples by 3, 9, 27 and so on. A trial passes
 * one if it is in the best third of those that have got there so far.
 */
final class AshaPruner implements Pruner {

    private static final int REDUCTION = 3;

    @Override
    public String name() {
        return "asha";
    }

    @Override
    public boolean shouldPrune(Curve trial, Peers peers) {
        long rung = peers.gracePeriod();
        while (rung <= trial.lastStep() / REDUCTION) {
            rung *= REDUCTION;
        }
        return trial.indexAt(rung) == trial.size() - 1 && !isAmongBest(trial, peers.all());
    }

    private static boolean isAmongBest(Curve trial, List<Curve> others) {
        double[] losses = others.stream()
                .mapToDouble(other -> other.lossAt(trial.lastStep()))
                .filter(loss -> !Double.isNaN(loss))
                .toArray();
        long better =
                Arrays.stream(losses).filter(loss -> loss < trial.lastLoss()).count();
        return Double.isFinite(trial.lastLoss()) && better < Math.max(1, (losses.length + 1) / REDUCTION);
    }
}
