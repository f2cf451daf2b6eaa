package io.github.camelmpi.sweep.search.common;

import io.github.camelmpi.sweep.value.ParetoFront;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The finished trials, by time and by loss. */
public final class Observations {

    private static final int RECENT = 30;
    private static final int MOST_COMPARED = 200;

    private final List<Observation> byTime = new ArrayList<>();
    private final List<Observation> successes = new ArrayList<>();
    private final ParetoFront<Observation> front = new ParetoFront<>();

    public void add(Observation observation) {
        byTime.add(observation);
        if (!observation.failed()) {
            // Never equal, so that it goes after those with the same loss.
            int found = Collections.binarySearch(successes, observation, (old, added) -> added.beats(old) ? 1 : -1);
            successes.add(-found - 1, observation);
        }
        if (observation.isFeasible() && hasSeveralObjectives()) {
            front.improve(observation, observation.losses());
        }
    }

    void forgetFailures(Collection<Observation> failures) {
        if (!failures.isEmpty()) {
            byTime.removeAll(failures);
        }
    }

    public boolean hasSeveralObjectives() {
        return !successes.isEmpty() && successes.get(0).losses().size() > 1;
    }

    public int size() {
        return byTime.size();
    }

    /** Oldest first, failures included. */
    public List<Observation> all() {
        return byTime;
    }

    public List<Observation> latest(int count) {
        return byTime.subList(Math.max(0, size() - count), size());
    }

    /** The successes, best first; of two equal ones, the older. */
    public List<Observation> ranked() {
        return successes;
    }

    /** With several objectives: the front, then that of the latest trials behind it, and so on. */
    public List<Observation> best(int count) {
        if (!hasSeveralObjectives()) {
            return successes.subList(0, Math.min(count, successes.size()));
        }
        Set<Observation> best = new LinkedHashSet<>();
        for (List<Observation> layer = front.leastCrowdedFirst(); !layer.isEmpty(); ) {
            best.addAll(layer);
            ParetoFront<Observation> next = new ParetoFront<>();
            latest(best.size() < count ? MOST_COMPARED : 0).stream()
                    .filter(trial -> trial.isFeasible() && !best.contains(trial))
                    .forEach(trial -> next.add(trial, trial.losses()));
            layer = next.leastCrowdedFirst();
        }
        return Stream.concat(best.stream(), successes.stream().limit(count))
                .distinct()
                .limit(count)
                .toList();
    }

    /** Whether two successes differ in their loss, without which there is nothing to learn. */
    public boolean hasContrast() {
        return !successes.isEmpty()
                && (successes.get(0).beats(successes.get(successes.size() - 1))
                        || (hasSeveralObjectives()
                                && successes.stream()
                                        .anyMatch(trial -> !trial.losses()
                                                .equals(successes.get(0).losses()))));
    }

    /** Whether the nearest of the latest trials failed, though others succeeded. */
    public boolean isNearestAFailure(UnitCube cube, double[] x) {
        boolean mixed = !successes.isEmpty() && successes.size() < size();
        return mixed && cube.nearest(x, latest(MOST_COMPARED)).failed();
    }

    /** The share of failures among the latest trials. */
    public double failureRate() {
        List<Observation> latest = latest(RECENT);
        return (double) latest.stream().filter(Observation::failed).count() / Math.max(1, latest.size());
    }
}
