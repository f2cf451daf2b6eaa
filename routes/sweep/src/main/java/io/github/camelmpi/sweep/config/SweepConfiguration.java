package io.github.camelmpi.sweep.config;

import io.github.camelmpi.api.Internal;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.support.TextDecoder;
import io.github.camelmpi.sweep.search.Solvers;
import io.github.camelmpi.sweep.solver.Pruner;
import io.github.camelmpi.sweep.space.Parameter;
import io.github.camelmpi.sweep.space.Point;
import io.github.camelmpi.sweep.space.Range;
import io.github.camelmpi.sweep.space.SearchSpace;
import io.github.camelmpi.sweep.stopping.Pruners;
import io.github.camelmpi.sweep.trial.Constraint;
import io.github.camelmpi.sweep.trial.Direction;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a sweep searches, how, and when it stops. It is immutable. Whatever is wrong is refused with an {@link
 * InvalidInputException} as soon as it is read or set, or by {@link #check} if that depends on the solver.
 *
 * <pre>{@code
 * SweepConfiguration.builder(SearchSpace.builder().logUniform("lr", 1e-5, 1).build())
 *         .trials(200)
 *         .timeout(Duration.ofMinutes(20))
 *         .build();
 * }</pre>
 */
public final class SweepConfiguration {

    /** The {@link #budget} of a sweep that only time, or the end of its grid, will stop. */
    public static final long UNLIMITED = Long.MAX_VALUE;

    private static final int DEFAULT_TRIALS = 100;
    private static final int LARGEST_FILE = 3_000_000;
    private static final int MOST_OBJECTIVES = 4;
    private static final int DEFAULT_LEADERS = 5;
    private static final Duration DEFAULT_SAVE_TIME = Duration.ofSeconds(30);
    private static final Set<String> SINGLE_OBJECTIVE = Set.of("cmaes", "pso");

    private final Builder values;

    private SweepConfiguration(Builder values) {
        this.values = new Builder(values);
    }

    public static Builder builder(SearchSpace space) {
        return new Builder(space);
    }

    /** Reads a YAML or JSON file. */
    public static SweepConfiguration read(Path file) {
        try (InputStream bytes = Files.newInputStream(file)) {
            return read(file.toString(), bytes);
        } catch (IOException e) {
            String reason = e instanceof NoSuchFileException ? "there is no such file" : e.toString();
            throw new InvalidInputException("cannot read the sweep's configuration " + file + ": " + reason, e);
        }
    }

    /**
     * Reads YAML or JSON in UTF-8, UTF-16 with a byte-order mark, or Windows-1252.
     *
     * @param source what messages call it
     */
    public static SweepConfiguration read(String source, InputStream bytes) throws IOException {
        String refusal = source + " is larger than 3 MB, the limit for a sweep's configuration";
        byte[] content = TextDecoder.readAtMost(bytes, LARGEST_FILE, refusal);
        return ConfigurationReader.read(source, TextDecoder.decode(source, content));
    }

    /** Reads YAML or JSON text. */
    public static SweepConfiguration parse(String text) {
        return ConfigurationReader.read("the sweep's configuration", text);
    }

    /** A builder that starts from this configuration. */
    public Builder toBuilder() {
        return new Builder(values);
    }

    public SearchSpace space() {
        return values.space;
    }

    /** The solver's own name, also when an alias chose it. */
    public String solver() {
        return values.solver;
    }

    /**
     * How many trials the sweep may have over all its runs: {@code trials}; else, unless it is a grid, a file's {@code
     * max_iterations}; else 100, unless there is a budget of time or steps.
     */
    public long budget() {
        if (values.trials != null) {
            return values.trials;
        }
        if (isGrid()) {
            return UNLIMITED;
        }
        if (values.maxIterations != null) {
            return values.maxIterations;
        }
        return values.timeBudget == null && values.stepBudget == null ? DEFAULT_TRIALS : UNLIMITED;
    }

    public Optional<Long> seed() {
        return Optional.ofNullable(values.seed);
    }

    /** That of the loss, which is the first of the {@link #objectives} if there are any. */
    public Direction direction() {
        return values.objectives.values().stream().findFirst().orElse(values.direction);
    }

    /** The fields of the result that it optimises, in order; none if there is just the loss. */
    public Map<String, Direction> objectives() {
        return Collections.unmodifiableMap(values.objectives);
    }

    public List<Constraint> constraints() {
        return List.copyOf(values.constraints);
    }

    public Optional<String> pruner() {
        return Optional.ofNullable(values.pruner);
    }

    public Optional<Long> maxSteps() {
        return Optional.ofNullable(values.maxSteps);
    }

    /** The first step at which a trial can be pruned; by default a twentieth of {@link #maxSteps}, or 1. */
    public long gracePeriod() {
        return values.gracePeriod != null
                ? values.gracePeriod
                : Math.max(1, maxSteps().orElse(0L) / 20);
    }

    public Optional<Long> stepBudget() {
        return Optional.ofNullable(values.stepBudget);
    }

    public Duration saveTime() {
        return values.saveTime;
    }

    /** How often each leader is run again; 0 for not at all. */
    public int confirm() {
        return values.confirm;
    }

    public int leaders() {
        return values.leaders;
    }

    public Optional<Duration> timeBudget() {
        return Optional.ofNullable(values.timeBudget);
    }

    public Optional<Duration> timeout() {
        return Optional.ofNullable(values.timeout);
    }

    public Optional<Double> targetLoss() {
        return Optional.ofNullable(values.targetLoss);
    }

    public List<Point> firstPoints() {
        return List.copyOf(values.firstPoints);
    }

    /**
     * Refuses what does not suit the solver, such as a grid without frequencies. Until then, the solver may be changed.
     * Every sweep begins with this.
     */
    @Internal
    public void check() {
        if (!isGrid() && !values.refusalsOutsideGrid.isEmpty()) {
            throw new InvalidInputException(values.refusalsOutsideGrid.get(0));
        }
        Solvers.named(values.solver).create(values.space, 0, budget());
        refuseIf(
                values.direction == Direction.MAXIMIZE && !values.objectives.isEmpty(),
                "maximize contradicts objectives, each of which has its own direction");
        refuseIf(
                values.maxSteps != null && values.gracePeriod != null && values.gracePeriod >= values.maxSteps,
                "grace_period is not below max_steps, so no trial could be pruned");
        if (values.objectives.size() > 1) {
            String reason = " needs one loss, but there are " + values.objectives.size() + " objectives";
            refuseIf(values.pruner != null, "a pruner" + reason);
            refuseIf(values.confirm > 0, "confirm" + reason);
            refuseIf(values.targetLoss != null, "a target loss" + reason);
            refuseIf(
                    SINGLE_OBJECTIVE.contains(values.solver),
                    "the solver " + values.solver + reason + "; use auto, gp or tpe");
        }
    }

    private static void refuseIf(boolean wrong, String reason) {
        if (wrong) {
            throw new InvalidInputException(reason);
        }
    }

    /** What the user should know, such as keys that have no effect with this solver. */
    @Internal
    public List<String> notices() {
        List<String> notices = new ArrayList<>(values.notices);
        List<String> withFrequency = values.space.parameters().stream()
                .filter(parameter -> parameter instanceof Range range && range.frequency() != Range.NO_FREQUENCY)
                .map(Parameter::name)
                .toList();
        if (!isGrid() && !withFrequency.isEmpty()) {
            notices.add("ignoring the frequency of " + String.join(", ", withFrequency)
                    + ": only a grid has one, and the solver is " + values.solver);
        }
        if (isGrid() && values.maxIterations != null && values.trials == null) {
            notices.add("ignoring max_iterations: a grid runs whole, unless the option trials cuts it short");
        }
        if (values.pruner == null && values.gracePeriod != null) {
            notices.add("ignoring grace_period, since there is no pruner");
        }
        if (values.firstPoints.size() > budget()) {
            notices.add("only " + budget() + " of the " + values.firstPoints.size()
                    + " points to try first fit into the number of trials");
        }
        return notices;
    }

    /** The {@link #notices} as one text, if there are any. */
    public Optional<String> notice() {
        return notices().stream().reduce((first, second) -> first + "\n" + second);
    }

    private boolean isGrid() {
        return values.solver.equals(Solvers.GRID);
    }

    /** Builds a configuration. Only the space is required. */
    public static final class Builder {

        private final SearchSpace space;
        private final List<Point> firstPoints = new ArrayList<>();
        private String solver = Solvers.DEFAULT;
        private Direction direction = Direction.MINIMIZE;
        private @Nullable Integer trials;
        private @Nullable Integer maxIterations;
        private @Nullable Long seed;
        private @Nullable Duration timeBudget;
        private @Nullable Duration timeout;
        private @Nullable Double targetLoss;
        private final Map<String, Direction> objectives = new LinkedHashMap<>();
        private final List<Constraint> constraints = new ArrayList<>();
        private @Nullable String pruner;
        private @Nullable Long maxSteps;
        private @Nullable Long gracePeriod;
        private @Nullable Long stepBudget;
        private Duration saveTime = DEFAULT_SAVE_TIME;
        private int confirm;
        private int leaders = DEFAULT_LEADERS;
        private List<String> notices = List.of();
        private List<String> refusalsOutsideGrid = List.of();

        private Builder(SearchSpace space) {
            this.space = space;
        }

        private Builder(Builder other) {
            space = other.space;
            firstPoints.addAll(other.firstPoints);
            solver = other.solver;
            direction = other.direction;
            trials = other.trials;
            maxIterations = other.maxIterations;
            seed = other.seed;
            timeBudget = other.timeBudget;
            timeout = other.timeout;
            targetLoss = other.targetLoss;
            objectives.putAll(other.objectives);
            constraints.addAll(other.constraints);
            pruner = other.pruner;
            maxSteps = other.maxSteps;
            gracePeriod = other.gracePeriod;
            stepBudget = other.stepBudget;
            saveTime = other.saveTime;
            confirm = other.confirm;
            leaders = other.leaders;
            notices = other.notices;
            refusalsOutsideGrid = other.refusalsOutsideGrid;
        }

        /** Chooses the solver by name or by Hyppopy's alias. The default is {@code auto}. */
        public Builder solver(String name) {
            solver = Solvers.named(name).name();
            return this;
        }

        /** Sets how many trials there are in all, those of earlier runs included. It cuts a grid short too. */
        public Builder trials(int trials) {
            this.trials = (int) positive("trials", trials);
            return this;
        }

        Builder maxIterations(int maxIterations) {
            this.maxIterations = (int) positive("max_iterations", maxIterations);
            return this;
        }

        /** Without a seed a new sweep draws one, and a resumed one keeps its own. */
        public Builder seed(long seed) {
            this.seed = seed;
            return this;
        }

        /** Looks for the highest loss instead of the lowest. */
        public Builder maximize(boolean maximize) {
            direction = maximize ? Direction.MAXIMIZE : Direction.MINIMIZE;
            return this;
        }

        /** Starts no trial later than this after the run began. Those that are running then may finish. */
        public Builder timeBudget(Duration timeBudget) {
            this.timeBudget = positive("the time budget", timeBudget);
            return this;
        }

        /** Stops a trial that runs longer than this. */
        public Builder timeout(Duration timeout) {
            this.timeout = positive("the timeout", timeout);
            return this;
        }

        /** Ends the sweep, and cancels the running trials, once a loss is at least this good. */
        public Builder targetLoss(double targetLoss) {
            if (!Double.isFinite(targetLoss)) {
                throw new InvalidInputException("the target loss is " + targetLoss + ", expected a finite number");
            }
            this.targetLoss = targetLoss;
            return this;
        }

        /** Adds a field of the result to optimise, in place of its loss. With more than one, the sweep finds their Pareto front. */
        public Builder objective(String field, Direction direction) {
            refuseIf(objectives.containsKey(field), "the objective " + field + " is given twice");
            refuseIf(
                    objectives.size() == MOST_OBJECTIVES,
                    "a sweep has " + MOST_OBJECTIVES + " objectives at most; make the others constraints");
            objectives.put(field, direction);
            return this;
        }

        /** Adds bounds on a field of the result. A trial that breaks them is infeasible. */
        public Builder constraint(Constraint constraint) {
            constraints.add(constraint);
            return this;
        }

        /** Chooses what stops poor trials early: {@code auto}, {@code asha}, {@code median}, your own, or the default, {@code none}. */
        public Builder pruner(String name) {
            pruner = Pruners.named(name).map(Pruner::name).orElse(null);
            return this;
        }

        /** Sets the step at which trials end. One that reports a later step is stopped, and counts with its loss here. */
        public Builder maxSteps(long maxSteps) {
            this.maxSteps = positive("max_steps", maxSteps);
            return this;
        }

        /** Prunes no trial that has done fewer steps. */
        public Builder gracePeriod(long steps) {
            gracePeriod = positive("grace_period", steps);
            return this;
        }

        /** Starts no trial once all trials together, those of earlier runs included, have done so many steps. */
        public Builder stepBudget(long steps) {
            stepBudget = positive("step_budget", steps);
            return this;
        }

        /** Sets how long a trial that was told to stop has before it is killed. */
        public Builder saveTime(Duration saveTime) {
            refuseIf(saveTime.isNegative(), "save_time is negative");
            this.saveTime = saveTime;
            return this;
        }

        /** After the search, runs each leader so many times more, and picks the best by the mean of those runs. */
        public Builder confirm(int reruns) {
            refuseIf(reruns < 0, "confirm is " + reruns + ", expected 0 or more");
            confirm = reruns;
            return this;
        }

        /** Sets how many of the best trials are confirmed. */
        public Builder leaders(int leaders) {
            this.leaders = (int) positive("leaders", leaders);
            return this;
        }

        /** Adds a point, with a value for every active parameter, to try before the solver's. */
        public Builder tryFirst(Map<String, ?> parameters) {
            Point point = space.point(parameters);
            refuseIf(!space.allows(point), "the point " + point + " breaks a requirement");
            parameters
                    .keySet()
                    .forEach(name -> refuseIf(
                            !point.has(name),
                            "parameter " + name + " is inactive at the point " + point + "; leave it out"));
            firstPoints.add(point);
            return this;
        }

        Builder remarks(List<String> notices, List<String> refusalsOutsideGrid) {
            this.notices = List.copyOf(notices);
            this.refusalsOutsideGrid = List.copyOf(refusalsOutsideGrid);
            return this;
        }

        public SweepConfiguration build() {
            return new SweepConfiguration(this);
        }

        private static long positive(String name, long count) {
            if (count < 1) {
                throw new InvalidInputException(name + " is " + count + ", expected 1 or more");
            }
            return count;
        }

        private static Duration positive(String name, Duration time) {
            if (time.isNegative() || time.isZero()) {
                throw new InvalidInputException(name + " is " + time.toMillis() + " ms; leave it out for no limit");
            }
            return time;
        }
    }
}
