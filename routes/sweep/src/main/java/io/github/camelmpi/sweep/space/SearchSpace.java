package io.github.camelmpi.sweep.space;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.sweep.value.ChoiceList;
import io.github.camelmpi.sweep.value.UnknownName;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The parameters of a sweep, in order.
 *
 * <pre>{@code
 * SearchSpace space = SearchSpace.builder()
 *         .logUniform("lr", 1e-5, 1)
 *         .uniformInt("layers", 1, 12).frequency(4)
 *         .categorical("optimiser", "sgd", "adam")
 *         .build();
 * }</pre>
 */
public record SearchSpace(List<Parameter> parameters) {

    public SearchSpace {
        parameters = List.copyOf(parameters);
        if (parameters.isEmpty()) {
            throw new InvalidInputException("the search space has no parameters");
        }
        Set<String> names = new HashSet<>();
        for (Parameter parameter : parameters) {
            if (!names.add(parameter.name())) {
                throw new ParameterParser(parameter.name()).refusal("it is declared twice");
            }
        }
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

    /** The number of different points, or {@link Parameter#UNCOUNTABLE}. */
    public long size() {
        return product(Parameter::size);
    }

    /**
     * The number of points in the grid, or {@link Parameter#UNCOUNTABLE}.
     *
     * @throws InvalidInputException if an axis lacks its frequency
     */
    public long gridSize() {
        return product(parameter -> parameter.grid().size());
    }

    /**
     * The point with these values, which may be text or numbers of any class.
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
            return parameter.accept(values.get(parameter.name()));
        });
    }

    /**
     * A point's values as programs get them and files show them. A number among choices has the digits with which it
     * was declared: the Double 3.1 becomes the BigDecimal 3.10.
     */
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

    /** The point at a {@linkplain Parameter position} on each axis. */
    public Point pointAt(double[] positions) {
        return pointOf(axis -> parameters.get(axis).valueAt(positions[axis]));
    }

    /** A point's {@linkplain Parameter position} on each axis. */
    public double[] positionsOf(Point point) {
        double[] positions = new double[dimensions()];
        Arrays.setAll(positions, axis -> {
            Parameter parameter = parameters.get(axis);
            return parameter.positionOf(point.get(parameter.name()));
        });
        return positions;
    }

    /** The point at a {@linkplain Parameter#quantile quantile} of each domain. */
    public Point quantile(double[] shares) {
        return pointOf(axis -> parameters.get(axis).quantile(shares[axis]));
    }

    /** A point drawn from the domains. */
    public Point sample(RandomGenerator random) {
        return pointOf(axis -> parameters.get(axis).quantile(random.nextDouble()));
    }

    private Point pointOf(IntFunction<@Nullable Object> valueOnAxis) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        for (int axis = 0; axis < parameters.size(); axis++) {
            values.put(parameters.get(axis).name(), valueOnAxis.apply(axis));
        }
        return new Point(values);
    }

    private long product(ToLongFunction<Parameter> factors) {
        long product = 1;
        for (Parameter parameter : parameters) {
            long factor = factors.applyAsLong(parameter);
            product = factor > Parameter.UNCOUNTABLE / product ? Parameter.UNCOUNTABLE : product * factor;
        }
        return product;
    }

    /** Each method refuses a bad domain at once, with an {@link InvalidInputException} that names the parameter. */
    public static final class Builder {

        private final List<Parameter> parameters = new ArrayList<>();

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
            int last = parameters.size() - 1;
            if (last < 0 || !(parameters.get(last) instanceof Range range)) {
                throw new InvalidInputException("frequency must follow a uniform, loguniform or normal parameter");
            }
            parameters.set(last, range.withFrequency(points));
            return this;
        }

        public Builder add(Parameter parameter) {
            parameters.add(parameter);
            return this;
        }

        public SearchSpace build() {
            return new SearchSpace(parameters);
        }

        private Builder range(String name, Domain domain, ValueType type, double low, double high) {
            return add(new Range(name, domain, type, low, high, Range.NO_FREQUENCY));
        }
    }
}
