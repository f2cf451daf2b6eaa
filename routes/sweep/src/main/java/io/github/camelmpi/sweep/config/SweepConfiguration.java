package io.github.camelmpi.sweep.config;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.support.TextDecoder;
import io.github.camelmpi.sweep.search.Solvers;
import io.github.camelmpi.sweep.space.Parameter;
import io.github.camelmpi.sweep.space.Point;
import io.github.camelmpi.sweep.space.Range;
import io.github.camelmpi.sweep.space.SearchSpace;
import io.github.camelmpi.sweep.trial.Direction;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
     * max_iterations}; else 100, unless there is a time budget.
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
        return values.timeBudget == null ? DEFAULT_TRIALS : UNLIMITED;
    }

    public Optional<Long> seed() {
        return Optional.ofNullable(values.seed);
    }

    public Direction direction() {
        return values.direction;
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
    public void check() {
        if (!isGrid() && !values.refusalsOutsideGrid.isEmpty()) {
            throw new InvalidInputException(values.refusalsOutsideGrid.get(0));
        }
        Solvers.named(values.solver).create(values.space, 0, budget());
    }

    /** What the user should know, such as keys that have no effect with this solver. */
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
            this.trials = positive("trials", trials);
            return this;
        }

        Builder maxIterations(int maxIterations) {
            this.maxIterations = positive("max_iterations", maxIterations);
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

        /** Adds a point, with a value for every parameter, to try before the solver's. */
        public Builder tryFirst(Map<String, ?> parameters) {
            firstPoints.add(space.point(parameters));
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

        private static int positive(String name, int count) {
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
