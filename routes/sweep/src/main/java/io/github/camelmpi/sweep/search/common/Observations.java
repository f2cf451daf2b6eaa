package io.github.camelmpi.sweep.search.common;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The finished trials, by time and by loss. */
public final class Observations {

    private static final int RECENT = 30;
    private static final int MOST_COMPARED = 200;

    private final List<Observation> byTime = new ArrayList<>();
    private final List<Observation> successes = new ArrayList<>();

    public void add(Observation observation) {
        byTime.add(observation);
        if (!observation.failed()) {
            // Never equal, so that it goes after those with the same loss.
            int found = Collections.binarySearch(successes, observation, (old, added) -> added.beats(old) ? 1 : -1);
            successes.add(-found - 1, observation);
        }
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

    public List<Observation> best(int count) {
        return successes.subList(0, Math.min(count, successes.size()));
    }

    /** Whether two successes differ in their loss, without which there is nothing to learn. */
    public boolean hasContrast() {
        return !successes.isEmpty() && successes.get(0).beats(successes.get(successes.size() - 1));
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
