package io.github.camelmpi.sweep;

import io.github.camelmpi.sweep.config.SweepConfiguration;
import io.github.camelmpi.sweep.search.Search;
import io.github.camelmpi.sweep.search.Solvers;
import io.github.camelmpi.sweep.space.Parameter;
import io.github.camelmpi.sweep.space.Point;
import io.github.camelmpi.sweep.space.SearchSpace;
import io.github.camelmpi.sweep.store.JournalEntry;
import io.github.camelmpi.sweep.store.LegacyChoices;
import io.github.camelmpi.sweep.store.SweepHistory;
import io.github.camelmpi.sweep.trial.Trial;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Decides, for one run of a sweep, which trial comes next and when to stop. It has no thread, clock or file. */
final class TrialPlanner {

    /** A sweep without a success gives up when this many trials, the first that it started, have failed. */
    static final int GIVE_UP_AFTER = 20;

    /** A trial that is to run. */
    record Candidate(int number, Point point) {}

    private final SweepConfiguration configuration;
    private final SearchSpace space;
    private final Search search;
    private final long total;
    private final Queue<Candidate> interrupted = new ArrayDeque<>();
    private final Map<Integer, Point> running = new HashMap<>();
    private final NavigableMap<Integer, Trial> finished = new TreeMap<>();
    // By the order of starting, not of ending: on many ranks, quick failures come in long before the first success.
    private final List<Integer> firstStarted = new ArrayList<>();
    private final int fromEarlierRuns;
    private int nextNumber;
    private int failed;
    private boolean exhausted;
    private @Nullable Trial best;

    TrialPlanner(SweepConfiguration configuration, long seed, SweepHistory history) {
        this.configuration = configuration;
        space = history.formatOneSpace().orElse(configuration.space());
        boolean grid = configuration.solver().equals(Solvers.GRID);
        total = Math.min(configuration.budget(), grid ? space.gridSize() : space.size());
        search = new Search(Solvers.named(configuration.solver()), space, seed, configuration.budget());
        for (Point first : configuration.firstPoints()) {
            boolean converted = history.formatOneSpace().isPresent();
            search.tryFirst(converted ? space.point(LegacyChoices.values(configuration.space(), first)) : first);
        }
        for (Trial stored : history.finished()) {
            Trial trial = new JournalEntry.Finished(stored).resolved(space);
            record(space.point(trial.parameters()), trial, trial);
        }
        fromEarlierRuns = finished.size();
        nextNumber = history.nextNumber();
        for (JournalEntry.Started started : history.interrupted()) {
            Point point = space.point(started.parameters());
            search.claim(point);
            interrupted.add(new Candidate(started.trial(), point));
        }
    }

    /** What it searches: the configured space, as its earlier runs understood it. */
    SearchSpace space() {
        return space;
    }

    /** The trial to start now, unless there is a reason to start no more. Interrupted ones come first. */
    Optional<Candidate> next(Duration elapsed) {
        if (ending(elapsed).isPresent() || hasGivenUp()) {
            return Optional.empty();
        }
        Optional<Candidate> next = Optional.ofNullable(interrupted.poll())
                .or(() -> search.ask().map(point -> new Candidate(nextNumber++, point)));
        exhausted = next.isEmpty();
        next.ifPresent(candidate -> {
            running.put(candidate.number(), candidate.point());
            if (firstStarted.size() < GIVE_UP_AFTER) {
                firstStarted.add(candidate.number());
            }
        });
        return next;
    }

    /** @param kept the same trial, perhaps with its result on disk; only the best stays in memory in any case */
    void finished(Trial trial, Trial kept) {
        record(Objects.requireNonNull(running.remove(trial.number())), trial, kept);
    }

    private void record(Point point, Trial trial, Trial kept) {
        finished.put(trial.number(), kept);
        search.tell(point, configuration.direction().cost(trial.loss()));
        if (!trial.succeeded()) {
            failed++;
        } else if (best == null || configuration.direction().bestFirst().compare(trial, best) < 0) {
            best = trial;
        }
    }

    /** Why no more trials will start, if that is so. */
    Optional<Ending> ending(Duration elapsed) {
        if (reachedTarget()) {
            return Optional.of(Ending.TARGET_LOSS);
        }
        if (finished.size() + running.size() >= configuration.budget()) {
            return Optional.of(Ending.TRIALS);
        }
        if (exhausted) {
            return Optional.of(Ending.EXHAUSTED);
        }
        // A run tries at least once, so that a slow start cannot leave it with nothing.
        return configuration
                .timeBudget()
                .filter(budget -> !firstStarted.isEmpty() && elapsed.compareTo(budget) >= 0)
                .map(spent -> Ending.TIME_BUDGET);
    }

    boolean reachedTarget() {
        Optional<Double> target = configuration.targetLoss().map(configuration.direction()::cost);
        return best != null && target.isPresent() && configuration.direction().cost(best.loss()) <= target.get();
    }

    boolean hasGivenUp() {
        return best == null
                && firstStarted.size() == GIVE_UP_AFTER
                && firstStarted.stream().allMatch(finished::containsKey);
    }

    Optional<Trial> best() {
        return Optional.ofNullable(best);
    }

    /** The finished trials, by number. */
    List<Trial> trials() {
        return finished.values().stream()
                .map(trial -> best != null && best.number() == trial.number() ? best : trial)
                .toList();
    }

    SweepProgress progress(Duration elapsed) {
        int done = finished.size();
        long expected = total == Parameter.UNCOUNTABLE ? 0 : Math.max(total, done + running.size());
        return new SweepProgress(done, expected, failed, running.size(), best(), timeLeft(elapsed, expected));
    }

    private Optional<Duration> timeLeft(Duration elapsed, long expected) {
        if (running.isEmpty()) {
            return Optional.empty();
        }
        Optional<Duration> allowed =
                configuration.timeBudget().map(budget -> budget.minus(elapsed)).filter(left -> !left.isNegative());
        int doneNow = finished.size() - fromEarlierRuns;
        if (expected == 0
                || doneNow == 0
                || (allowed.isEmpty() && configuration.timeBudget().isPresent())) {
            return allowed;
        }
        // The running trials are half done, on average.
        double half = running.size() / 2.0;
        double millis = elapsed.toMillis() * (expected - finished.size() - half) / (doneNow + half);
        Duration needed = Duration.ofMillis((long) millis);
        return allowed.filter(left -> left.compareTo(needed) < 0).or(() -> Optional.of(needed));
    }
}
