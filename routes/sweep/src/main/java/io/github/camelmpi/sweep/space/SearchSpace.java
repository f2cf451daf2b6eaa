package io.github.camelmpi.sweep.space;

import io.github.camelmpi.api.Internal;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.sweep.value.ChoiceList;
import io.github.camelmpi.sweep.value.UnknownName;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Spliterators;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.random.RandomGenerator;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * The parameters of a sweep, in order.
 *
 * <pre>{@code
 * SearchSpace space = SearchSpace.builder()
 *         .logUniform("lr", 1e-5, 1)
 *         .uniformInt("layers", 1, 12).frequency(4)
 *         .categorical("optimiser", "sgd", "adam")
 *         .uniform("momentum", 0, 0.9).step(0.1).when("optimiser", "sgd")
 *         .require("lr * layers < 1")
 *         .build();
 * }</pre>
 */
public record SearchSpace(List<Parameter> parameters) {

    /** Up to here, the points that conditions and requirements leave are counted one by one. */
    private static final long MOST_COUNTED = 100_000;

    private static final int PROBES = 100_000;

    public SearchSpace {
        parameters = ParameterList.of(parameters);
    }

    public static Builder builder() {
        return new Builder();
    }

    public List<String> names() {
        return parameters.stream().map(Parameter::name).toList();
    }

    public int dimensions() {
        return parameters.size();
    }

    /** The values that each parameter takes. */
    public List<Axis> axes() {
        return list().axes();
    }

    /** Whether the parameter with this index is active only for some values of others. */
    public boolean isConditional(int axis) {
        return list().isConditional(axis);
    }

    @Internal
    public boolean hasRequirements() {
        return !list().requirements().isEmpty();
    }

    /** Whether the point meets the requirements. A sweep runs no other. */
    public boolean allows(Point point) {
        return list().requirements().stream().allMatch(requirement -> requirement.holdsFor(point));
    }

    /**
     * The number of different points, or {@link Parameter#UNCOUNTABLE}. Above 100,000 it is an upper bound, if there are
     * conditions or requirements.
     */
    public long size() {
        return count(Axis::size, this::points);
    }

    /** Every allowed point of a space whose axes are all countable. */
    public Iterator<Point> points() {
        List<Axis> axes = axes();
        long[] counts = axes.stream().mapToLong(Axis::size).toArray();
        return allowed(
                new Combinations(list(), counts, (axis, index) -> axes.get(axis).value(index)));
    }

    /**
     * Every allowed point of the grid, the last axis changing fastest.
     *
     * @throws InvalidInputException if an axis lacks its frequency
     */
    public Iterator<Point> grid() {
        List<List<@Nullable Object>> grids = axes().stream().map(Axis::grid).toList();
        long[] counts = grids.stream().mapToLong(List::size).toArray();
        return allowed(new Combinations(
                list(), counts, (axis, index) -> grids.get(axis).get(index.intValue())));
    }

    /**
     * The number of points in the grid, as {@link #size} counts them.
     *
     * @throws InvalidInputException if an axis lacks its frequency
     */
    public long gridSize() {
        return count(axis -> axis.grid().size(), this::grid);
    }

    /**
     * The point with these values, which may be text or numbers of any class. Those of inactive parameters are left out.
     *
     * @throws InvalidInputException if one is missing, unknown or outside its domain
     */
    public Point point(Map<String, ?> values) {
        List<String> names = names();
        for (String name : values.keySet()) {
            if (!names.contains(name)) {
                throw new InvalidInputException(UnknownName.message("parameter", name, names));
            }
        }
        return pointOf(axis -> {
            Parameter parameter = parameters.get(axis);
            if (!values.containsKey(parameter.name())) {
                throw new ParameterParser(parameter.name()).refusal("the point " + values + " has no value for it");
            }
            return axes().get(axis).accept(values.get(parameter.name()));
        });
    }

    /**
     * A point's values as programs get them and files show them. A number among choices has the digits with which it
     * was declared: the Double 3.1 becomes the BigDecimal 3.10.
     */
    @Internal
    public Map<String, @Nullable Object> asWritten(Map<String, ?> values) {
        Map<String, @Nullable Object> written = new LinkedHashMap<>(values);
        for (Parameter parameter : parameters) {
            if (parameter instanceof Choice choice) {
                written.computeIfPresent(
                        choice.name(), (name, value) -> ((ChoiceList) choice.choices()).written(value));
            }
        }
        return written;
    }

    /** The point at a {@linkplain Axis position} on each axis. */
    public Point pointAt(double[] positions) {
        return pointOf(axis -> axes().get(axis).valueAt(positions[axis]));
    }

    /** A point's {@linkplain Axis position} on each axis; the middle on an inactive one. */
    public double[] positionsOf(Point point) {
        double[] positions = new double[dimensions()];
        Arrays.setAll(positions, axis -> {
            String name = parameters.get(axis).name();
            return point.has(name) ? axes().get(axis).positionOf(point.get(name)) : 0.5;
        });
        return positions;
    }

    /** The point at a {@linkplain Axis#quantile quantile} of each domain. */
    public Point quantile(double[] shares) {
        return pointOf(axis -> axes().get(axis).quantile(shares[axis]));
    }

    /** A point drawn from the domains. */
    public Point sample(RandomGenerator random) {
        return pointOf(axis -> axes().get(axis).quantile(random.nextDouble()));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof SearchSpace space
                && parameters.equals(space.parameters)
                && list().hasRulesOf(space.list());
    }

    @Override
    public int hashCode() {
        return parameters.hashCode();
    }

    private ParameterList list() {
        return (ParameterList) parameters;
    }

    private Point pointOf(IntFunction<@Nullable Object> valueOnAxis) {
        return list().point(valueOnAxis);
    }

    private Iterator<Point> allowed(Iterator<Point> points) {
        return StreamSupport.stream(Spliterators.spliteratorUnknownSize(points, 0), false)
                .filter(this::allows)
                .iterator();
    }

    private long count(ToLongFunction<Axis> factors, Supplier<Iterator<Point>> points) {
        long product = 1;
        for (Axis axis : axes()) {
            long factor = factors.applyAsLong(axis);
            product = factor > Parameter.UNCOUNTABLE / product ? Parameter.UNCOUNTABLE : product * factor;
        }
        if (product > MOST_COUNTED || (!list().hasConditions() && !hasRequirements())) {
            return product;
        }
        long count = 0;
        for (Iterator<Point> each = points.get(); each.hasNext(); each.next()) {
            count++;
        }
        return count;
    }

    private void requireAnyPoint() {
        RandomGenerator random = new Random(0);
        List<Requirement> neverMet = new ArrayList<>(list().requirements());
        for (int probe = 0; probe < PROBES; probe++) {
            Point point = sample(random);
            neverMet.removeIf(requirement -> requirement.holdsFor(point));
            if (allows(point)) {
                return;
            }
        }
        String reason = "none of 100,000 random points meets ";
        throw neverMet.isEmpty()
                ? new InvalidInputException(reason + "all the requirements at once; loosen one, or narrow the bounds")
                : neverMet.get(0).refusal(reason + "it; correct it, or narrow the bounds");
    }

    /** Each method refuses a bad domain at once, with an {@link InvalidInputException} that names the parameter. */
    public static final class Builder {

        private final List<Parameter> parameters = new ArrayList<>();
        private final Map<String, Double> steps = new HashMap<>();
        private final Map<String, List<Condition>> conditions = new HashMap<>();
        private final List<String> requirements = new ArrayList<>();

        private Builder() {}

        public Builder uniform(String name, double low, double high) {
            return range(name, Domain.UNIFORM, ValueType.FLOAT, low, high);
        }

        public Builder uniformInt(String name, long low, long high) {
            return range(name, Domain.UNIFORM, ValueType.INT, (double) low, (double) high);
        }

        public Builder logUniform(String name, double low, double high) {
            return range(name, Domain.LOGUNIFORM, ValueType.FLOAT, low, high);
        }

        public Builder logUniformInt(String name, long low, long high) {
            return range(name, Domain.LOGUNIFORM, ValueType.INT, (double) low, (double) high);
        }

        public Builder normal(String name, double low, double high) {
            return range(name, Domain.NORMAL, ValueType.FLOAT, low, high);
        }

        public Builder normalInt(String name, long low, long high) {
            return range(name, Domain.NORMAL, ValueType.INT, (double) low, (double) high);
        }

        /** Strings, booleans, numbers, nulls, lists or maps, in any mix. */
        public Builder categorical(String name, @Nullable Object... choices) {
            return categorical(name, Arrays.asList(choices));
        }

        /** Strings, booleans, numbers, nulls, lists or maps, in any mix. */
        public Builder categorical(String name, List<?> choices) {
            return add(Parameter.of(name, Domain.CATEGORICAL.toString(), null, choices, null));
        }

        public Builder bool(String name) {
            return categorical(name, false, true);
        }

        /** Sets the number of grid points of the range that was added last. */
        public Builder frequency(int points) {
            Range range = lastRange("frequency");
            parameters.set(parameters.size() - 1, range.withFrequency(points));
            return this;
        }

        /** Confines the range that was added last to its lower bound and whole numbers of steps above that. */
        public Builder step(double step) {
            Range range = lastRange("step");
            SteppedAxis.check(range, step);
            steps.put(range.name(), step);
            return this;
        }

        /** Makes the parameter that was added last active only while another is active, and has one of these values. */
        public Builder when(String parent, @Nullable Object... values) {
            if (values.length == 0) {
                throw new InvalidInputException("when: the list of values of " + parent + " is empty");
            }
            return when(new Condition(parent, Arrays.asList(values.clone()), 0, 0));
        }

        /** The same for a value between two bounds, both included. Either may be infinite. */
        public Builder whenBetween(String parent, double min, double max) {
            return when(new Condition(parent, List.of(), min, max));
        }

        /** Adds an expression, such as {@code hidden * batch <= 24000}, that every point must satisfy. */
        public Builder require(String expression) {
            requirements.add(expression);
            return this;
        }

        public Builder add(Parameter parameter) {
            parameters.add(parameter);
            return this;
        }

        public SearchSpace build() {
            SearchSpace space = new SearchSpace(new ParameterList(parameters, steps, conditions, requirements));
            space.requireAnyPoint();
            return space;
        }

        private Builder when(Condition condition) {
            if (parameters.isEmpty()) {
                throw new InvalidInputException("when must follow a parameter");
            }
            conditions
                    .computeIfAbsent(parameters.get(parameters.size() - 1).name(), name -> new ArrayList<>())
                    .add(condition);
            return this;
        }

        private Range lastRange(String setting) {
            if (parameters.isEmpty() || !(parameters.get(parameters.size() - 1) instanceof Range range)) {
                throw new InvalidInputException(setting + " must follow a uniform, loguniform or normal parameter");
            }
            return range;
        }

        private Builder range(String name, Domain domain, ValueType type, double low, double high) {
            return add(new Range(name, domain, type, low, high, Range.NO_FREQUENCY));
        }
    }
}
