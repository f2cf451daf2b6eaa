package io.github.camelmpi.sweep.stopping;

import io.github.camelmpi.sweep.solver.Pruner;
import io.github.camelmpi.sweep.trial.Curve;
import io.github.camelmpi.sweep.trial.Direction;
import io.github.camelmpi.sweep.trial.Trial;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Follows the curves of one sweep: it says which trial to stop, what became of it, and how many steps have been spent. */
public final class EarlyStopping {

    /**
     * How a sweep stops its trials.
     *
     * @param maxSteps 0 if it is not given
     * @param constrained whether a trial may turn out infeasible, so that only completed ones can set the bar
     */
    public record Rules(
            Optional<Pruner> pruner, long gracePeriod, long maxSteps, Direction direction, boolean constrained) {}

    private static final int MOST_PEERS = 1000;
    private static final double CEILING = 3;

    private final Rules rules;
    private final NavigableMap<Integer, RecordedCurve> curves;
    private final NavigableMap<Integer, Curve> completed = new TreeMap<>();

    private final Set<Integer> pruned = new HashSet<>();

    /** The trials that went beyond the last step, each with its loss there. */
    private final Map<Integer, Double> overrun = new HashMap<>();

    private long spent;
    private long longestCompleted;

    /** @param earlier the curves of earlier runs, which it goes on with */
    public EarlyStopping(Rules rules, Map<Integer, RecordedCurve> earlier) {
        this.rules = rules;
        curves = new TreeMap<>(earlier);
        spent = earlier.values().stream().mapToLong(RecordedCurve::spent).sum();
    }

    /**
     * Takes a report, and tells whether the trial should now be told to stop.
     *
     * @param prunable whether the pruner has a say
     */
    public boolean reported(int trial, long step, double loss, boolean prunable) {
        RecordedCurve curve = curves.computeIfAbsent(trial, first -> new RecordedCurve());
        double before = curve.lastLoss();
        spent -= curve.spent();
        curve.add(step, loss);
        spent += curve.spent();
        if (rules.maxSteps() > 0 && step > rules.maxSteps()) {
            return overrun.putIfAbsent(trial, before) == null && !pruned.contains(trial);
        }
        return prunable && !isStopping(trial) && shouldPrune(trial, curve) && pruned.add(trial);
    }

    private boolean shouldPrune(int trial, RecordedCurve curve) {
        if (rules.pruner().isEmpty() || RecordedCurve.stepsOf(curve) < rules.gracePeriod() || isAtEnd(curve)) {
            return false;
        }
        List<Curve> others = rules.constrained()
                ? latestCompleted()
                : curves.descendingMap().entrySet().stream()
                        .filter(other -> other.getKey() != trial)
                        .limit(MOST_PEERS)
                        .map(other -> other.getValue().forPruner(rules.direction()))
                        .toList();
        Pruner.Peers peers = new Pruner.Peers(others, latestCompleted(), rules.gracePeriod(), lastStep());
        return rules.pruner().get().shouldPrune(curve.forPruner(rules.direction()), peers);
    }

    /** Whether a trial's curve goes beyond the last step. */
    public boolean hasOverrun(int trial) {
        RecordedCurve curve = curves.get(trial);
        return curve != null && rules.maxSteps() > 0 && curve.lastStep() > rules.maxSteps();
    }

    /** Whether the trial has been told to stop. */
    public boolean isStopping(int trial) {
        return pruned.contains(trial) || overrun.containsKey(trial);
    }

    /** A trial's outcome, in the light of its curve. A pruned one that got to its end all the same keeps its result. */
    public Trial settle(Trial trial) {
        RecordedCurve curve = curves.get(trial.number());
        boolean wasPruned = pruned.remove(trial.number());
        Double atLastStep = overrun.remove(trial.number());
        if (atLastStep != null) {
            return Double.isFinite(atLastStep)
                    ? trial.with(Trial.Status.OK, atLastStep, "")
                    : trial.with(
                            Trial.Status.FAILED,
                            Double.NaN,
                            "it went beyond max_steps, " + rules.maxSteps() + ", without a finite loss up to there");
        }
        return wasPruned && curve != null && !(trial.succeeded() && isAtEnd(curve))
                ? trial.with(Trial.Status.PRUNED, Double.isFinite(curve.lastLoss()) ? curve.lastLoss() : Double.NaN, "")
                : trial;
    }

    /** Takes a finished trial, of this run or an earlier one. Without reports it counts as a whole run, or if it failed as one step. */
    public void finished(Trial trial) {
        RecordedCurve curve = curves.get(trial.number());
        if (curve == null) {
            spent += trial.failed() ? 1 : Math.max(1, lastStep());
        } else if (trial.succeeded()) {
            completed.put(trial.number(), curve.forPruner(rules.direction()));
            longestCompleted = Math.max(longestCompleted, RecordedCurve.stepsOf(curve));
        }
    }

    /** The loss, lower being better, with which a pruned trial would probably have ended; never the best so far. NaN if it has none. */
    public double forecast(Trial trial) {
        RecordedCurve curve = curves.get(trial.number());
        if (curve == null) {
            return Double.NaN;
        }
        List<Curve> known = latestCompleted();
        Curve own = curve.forPruner(rules.direction());
        if (Double.isInfinite(own.lastLoss())) {
            return Double.NaN;
        }
        double forecast = own.lastLoss() - Forecast.of(own, known, lastStep()).gain();
        double best = known.stream()
                .mapToDouble(Curve::lastLoss)
                .filter(Double::isFinite)
                .min()
                .orElse(forecast);
        return Math.max(Math.min(forecast, ceiling(best)), Math.nextUp(best));
    }

    /** A loss well above that with which trials begin. How far a diverged trial is beyond it says nothing more to a solver. */
    private double ceiling(double best) {
        double[] starts = curves.descendingMap().values().stream()
                .limit(MOST_PEERS)
                .mapToDouble(curve -> curve.forPruner(rules.direction()).loss(0))
                .sorted()
                .toArray();
        double start = starts[starts.length / 2];
        return start > best ? best + CEILING * (start - best) : Double.POSITIVE_INFINITY;
    }

    public long spent() {
        return spent;
    }

    public Map<Integer, RecordedCurve> curves() {
        return Collections.unmodifiableMap(curves);
    }

    private List<Curve> latestCompleted() {
        return completed.descendingMap().values().stream().limit(MOST_PEERS).toList();
    }

    private long lastStep() {
        return rules.maxSteps() > 0 ? rules.maxSteps() : longestCompleted;
    }

    private boolean isAtEnd(Curve curve) {
        return lastStep() > 0 && RecordedCurve.stepsOf(curve) >= lastStep();
    }
}
