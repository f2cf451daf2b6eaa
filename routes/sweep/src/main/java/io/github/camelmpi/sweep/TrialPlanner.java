package io.github.camelmpi.sweep;

import static java.util.Objects.requireNonNull;

import io.github.camelmpi.sweep.config.SweepConfiguration;
import io.github.camelmpi.sweep.goal.Findings;
import io.github.camelmpi.sweep.goal.Goals;
import io.github.camelmpi.sweep.goal.Standings;
import io.github.camelmpi.sweep.search.Search;
import io.github.camelmpi.sweep.search.Solvers;
import io.github.camelmpi.sweep.search.common.Randomness;
import io.github.camelmpi.sweep.solver.Evaluation;
import io.github.camelmpi.sweep.space.Parameter;
import io.github.camelmpi.sweep.space.Point;
import io.github.camelmpi.sweep.space.SearchSpace;
import io.github.camelmpi.sweep.stopping.EarlyStopping;
import io.github.camelmpi.sweep.stopping.Pruners;
import io.github.camelmpi.sweep.store.JournalEntry;
import io.github.camelmpi.sweep.store.LegacyChoices;
import io.github.camelmpi.sweep.store.SweepHistory;
import io.github.camelmpi.sweep.trial.Direction;
import io.github.camelmpi.sweep.trial.Trial;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Decides, for one run of a sweep, which trial comes next, which stops early, and when to end. It has no thread, clock or file. */
final class TrialPlanner {

    /** A sweep gives up when this many trials, the first that it started, have failed, and no other has done better. */
    static final int GIVE_UP_AFTER = 20;

    /** With a pruner, a budget of steps is expected to last for this many times as many trials. */
    private static final int PRUNING_GAIN = 3;

    /**
     * A trial that is to run.
     *
     * @param confirms the leader that it runs again, or null
     */
    record Candidate(
            int number, Point point, int seed, @Nullable Integer confirms) {}

    private final SweepConfiguration configuration;
    private final long seed;
    private final SearchSpace space;
    private final Goals goals;
    private final Search search;
    private final Standings standings;
    private final EarlyStopping stopping;
    private final long total;
    private final Queue<Candidate> due = new ArrayDeque<>();
    private final Reruns reruns;
    private final Map<Integer, Candidate> running = new HashMap<>();

    // By the order of starting, not of ending: on many ranks, quick failures come in long before the first success.
    private final List<Integer> firstStarted = new ArrayList<>();

    private final Function<Map<String, @Nullable Object>, Optional<Point>> stored;
    private final int fromEarlierRuns;
    private final WarmStart warmStart;
    private final int outside;
    private int nextNumber;
    private boolean exhausted;

    /** Why the search ended, once its leaders are being confirmed. */
    private @Nullable Ending searchEnding;

    /** @param other the sweep that this one starts from, or an empty history */
    TrialPlanner(SweepConfiguration configuration, long seed, SweepHistory history, SweepHistory other) {
        this.configuration = configuration;
        this.seed = seed;
        space = history.formatOneSpace().orElse(configuration.space());
        goals = goalsOf(configuration);
        stored = parameters -> history.pointIn(space, parameters);
        standings = new Standings(goals);
        reruns = new Reruns(configuration, standings, this::isInSpace);
        stopping = new EarlyStopping(rulesOf(configuration), history.curves());
        warmStart = new WarmStart(other, space, goals, rulesOf(configuration));
        search = new Search(Solvers.named(configuration.solver()), space, seed, solverBudget(warmStart.size()));
        for (Point first : configuration.firstPoints()) {
            boolean converted = history.formatOneSpace().isPresent();
            search.tryFirst(converted ? space.point(LegacyChoices.values(configuration.space(), first)) : first);
        }
        warmStart.teach(search, history);

        if (configuration.pruner().isPresent() && configuration.solver().equals(Solvers.DEFAULT)) {
            tryMiddleFirst();
        }
        outside = resume(history);
        fromEarlierRuns = standings.size();
        nextNumber = history.nextNumber();
        long points = configuration.solver().equals(Solvers.GRID) ? space.gridSize() : space.size();
        total = Math.min(configuration.budget(), points == Parameter.UNCOUNTABLE ? points : points + outside);
    }

    static Goals goalsOf(SweepConfiguration configuration) {
        return new Goals(configuration.direction(), configuration.objectives(), configuration.constraints());
    }

    private static EarlyStopping.Rules rulesOf(SweepConfiguration configuration) {
        return new EarlyStopping.Rules(
                configuration.pruner().flatMap(Pruners::named),
                configuration.gracePeriod(),
                configuration.maxSteps().orElse(0L),
                configuration.direction(),
                !configuration.constraints().isEmpty());
    }

    private long solverBudget(int known) {
        long trials = configuration.budget();
        if (configuration.stepBudget().isPresent() && configuration.maxSteps().isPresent()) {
            long whole = Math.min(
                    Integer.MAX_VALUE,
                    configuration.stepBudget().get() / configuration.maxSteps().get() + 1);
            trials = Math.min(trials, configuration.pruner().isPresent() ? PRUNING_GAIN * whole : whole);
        }
        return trials == SweepConfiguration.UNLIMITED ? trials : trials + known;
    }

    /** The first trial runs to its end and sets the bar for the others, and the middle of a space is seldom hopeless. */
    private void tryMiddleFirst() {
        double[] middle = new double[space.dimensions()];
        Arrays.fill(middle, 0.5);
        Optional.of(space.pointAt(middle)).filter(space::allows).ifPresent(search::tryFirst);
    }

    /** Returns how many of the finished trials lie outside the present space. */
    private int resume(SweepHistory history) {
        int beyond = 0;
        for (Trial earlier : history.finished()) {
            Optional<Point> point = stored.apply(earlier.parameters());
            boolean asItRan = point.filter(inside ->
                            inside.values().size() == earlier.parameters().size())
                    .isPresent();
            Trial trial = goals.judge(asItRan ? new JournalEntry.Finished(earlier).resolved(space) : earlier);
            Integer leader = history.leaderOf(trial.number()).orElse(null);
            record(point, leader, trial, trial);
            beyond += point.isEmpty() && leader == null ? 1 : 0;
        }
        for (JournalEntry.Started started : history.interrupted()) {
            stored.apply(started.parameters()).ifPresent(point -> {
                Candidate candidate = candidate(started.trial(), point, started.confirms());
                if (started.confirms() == null) {
                    search.claim(point);
                    due.add(candidate);
                } else {
                    reruns.addInterrupted(candidate);
                }
            });
        }
        return beyond;
    }

    /** How many trials of earlier runs lie outside the present space. */
    int outside() {
        return outside;
    }

    /** How many trials of another sweep it starts from. */
    int borrowed() {
        return warmStart.size();
    }

    /** What it searches: the configured space, as its earlier runs understood it. */
    SearchSpace space() {
        return space;
    }

    Goals goals() {
        return goals;
    }

    EarlyStopping stopping() {
        return stopping;
    }

    boolean isInSpace(Trial trial) {
        return stored.apply(space.asWritten(trial.parameters())).isPresent();
    }

    /** The trial to start now, unless there is a reason to start no more. Interrupted ones come first. */
    Optional<Candidate> next(Duration elapsed) {
        Optional<Candidate> next = Optional.empty();
        if (searchEnding != null) {
            next = Optional.ofNullable(due.poll());
        } else if (ending(elapsed).isEmpty() && !hasGivenUp()) {
            next = Optional.ofNullable(due.poll())
                    .or(() -> search.ask()
                            .or(() -> warmStart.next(search))
                            .map(point -> candidate(nextNumber++, point, null)));
            exhausted = next.isEmpty();
        }
        next.ifPresent(candidate -> {
            running.put(candidate.number(), candidate);
            if (firstStarted.size() < GIVE_UP_AFTER) {
                firstStarted.add(candidate.number());
            }
        });
        return next;
    }

    private Candidate candidate(int number, Point point, @Nullable Integer confirms) {
        return new Candidate(number, point, seedOf(number), confirms);
    }

    /** A trial's seed, for the objective's own randomness. It fits every generator, and stays the same on a resume. */
    int seedOf(int trial) {
        return Randomness.generator(seed * 1_000_003 + trial).nextInt(Integer.MAX_VALUE);
    }

    /** Ends the search, whose running trials have been cancelled. From here on the trials are the leaders' reruns, by turns. */
    void beginConfirming(Ending ending) {
        searchEnding = ending;
        running.clear();
        due.clear();
        due.addAll(reruns.plan(leader -> candidate(nextNumber++, space.point(leader.parameters()), leader.number())));
    }

    /** Takes a report, and tells whether the trial should now be told to stop. */
    boolean reported(int trial, long step, double loss) {
        Candidate candidate = running.get(trial);
        return stopping.reported(trial, step, loss, candidate != null && candidate.confirms() == null);
    }

    /** What a trial that has ended counts as, given its curve and the goals. */
    Trial settle(Trial ended) {
        Trial trial = stopping.settle(ended);
        Optional<String> defect = trial.succeeded() ? goals.defectOf(trial) : Optional.empty();
        return defect.map(error -> trial.with(Trial.Status.FAILED, Double.NaN, error))
                .orElseGet(() -> goals.judge(trial));
    }

    /** @param kept the same trial, perhaps with its result on disk */
    void finished(Trial trial, Trial kept) {
        Candidate candidate = requireNonNull(running.remove(trial.number()));
        if (candidate.confirms() != null) {
            reruns.count(trial);
        }
        record(Optional.of(candidate.point()), candidate.confirms(), trial, kept);
    }

    private void record(Optional<Point> point, @Nullable Integer leader, Trial trial, Trial kept) {
        if (leader != null) {
            standings.addRerun(leader, kept);
            return;
        }
        standings.add(trial, kept);
        stopping.finished(trial);
        point.ifPresent(inside -> search.tell(inside, evaluate(trial, goals, stopping)));
    }

    static Evaluation evaluate(Trial trial, Goals goals, EarlyStopping stopping) {
        return switch (trial.status()) {
            case OK, INFEASIBLE -> goals.evaluate(trial);
            case PRUNED -> Evaluation.of(stopping.forecast(trial));
            case FAILED, TIMEOUT -> Evaluation.of(Double.NaN);
        };
    }

    /** Why the search will start no more trials, if that is so. */
    Optional<Ending> ending(Duration elapsed) {
        if (searchEnding != null) {
            return Optional.of(searchEnding);
        }
        if (reachedTarget()) {
            return Optional.of(Ending.TARGET_LOSS);
        }
        if (standings.size() + running.size() >= configuration.budget()) {
            return Optional.of(Ending.TRIALS);
        }
        if (exhausted) {
            return Optional.of(Ending.EXHAUSTED);
        }
        if (due.isEmpty() && stopping.spent() >= configuration.stepBudget().orElse(Long.MAX_VALUE)) {
            return Optional.of(Ending.STEP_BUDGET);
        }
        // A run tries at least once, so that a slow start cannot leave it with nothing.
        return configuration
                .timeBudget()
                .filter(budget -> !firstStarted.isEmpty() && elapsed.compareTo(budget) >= 0)
                .map(spent -> Ending.TIME_BUDGET);
    }

    /** Whether the search must end at once, since a loss is good enough. */
    boolean reachedTarget() {
        Direction direction = configuration.direction();
        return searchEnding == null
                && configuration
                        .targetLoss()
                        .flatMap(target -> standings
                                .lowest()
                                .filter(best -> direction.cost(best.loss()) <= direction.cost(target)))
                        .isPresent();
    }

    boolean hasGivenUp() {
        return standings.failed() == standings.size()
                && firstStarted.size() == GIVE_UP_AFTER
                && firstStarted.stream().allMatch(standings::hasFailed);
    }

    boolean hasBest() {
        return standings.lowest().isPresent();
    }

    Findings findings() {
        return standings.findings(reruns.areComplete(), stopping.curves());
    }

    SweepProgress progress(Duration elapsed) {
        int done = standings.size() + reruns.done();
        long expected = searchEnding != null
                ? (long) done + running.size() + due.size()
                : total == Parameter.UNCOUNTABLE ? 0 : Math.max(total, done + running.size());
        return new SweepProgress(
                done,
                expected,
                standings.failed() + reruns.failed(),
                running.size(),
                standings.lowest(),
                timeLeft(elapsed, done, expected));
    }

    private Optional<Duration> timeLeft(Duration elapsed, int done, long expected) {
        if (running.isEmpty()) {
            return Optional.empty();
        }
        Optional<Duration> allowed =
                configuration.timeBudget().map(budget -> budget.minus(elapsed)).filter(left -> !left.isNegative());
        int doneNow = done - fromEarlierRuns;
        if (expected == 0
                || doneNow == 0
                || (allowed.isEmpty() && configuration.timeBudget().isPresent())) {
            return allowed;
        }
        // The running trials are half done, on average.
        double half = running.size() / 2.0;
        double millis = elapsed.toMillis() * (expected - done - half) / (doneNow + half);
        Duration needed = Duration.ofMillis((long) millis);
        return allowed.filter(left -> left.compareTo(needed) < 0).or(() -> Optional.of(needed));
    }
}
