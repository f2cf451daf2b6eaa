package io.github.camelmpi.sweep.space;

import io.github.camelmpi.sweep.value.UnknownName;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A value for each active parameter of a space, in the space's order: each of its parameter's {@link ValueType}. Points
 * come from their {@link SearchSpace}, so they are always inside it, and equal when their values are.
 */
public final class Point {

    private final Map<String, @Nullable Object> values;
    private final int hash;

    Point(Map<String, @Nullable Object> values) {
        this.values = Collections.unmodifiableMap(values);
        // A map's own hash is a sum, which is the same for most points of an integer lattice.
        int mixed = 0;
        for (Object value : values.values()) {
            mixed = mixed * 1_000_003 + Objects.hashCode(value);
        }
        this.hash = mixed;
    }

    /** The values by name: the objective's input. */
    public Map<String, @Nullable Object> values() {
        return values;
    }

    /** Whether the parameter is active here. A conditional one may not be, and then has no value. */
    public boolean has(String name) {
        return values.containsKey(name);
    }

    public @Nullable Object get(String name) {
        Object value = values.get(name);
        if (value == null && !values.containsKey(name)) {
            throw new IllegalArgumentException(UnknownName.message("parameter", name, values.keySet()));
        }
        return value;
    }

    /** The value of a float or int parameter. */
    public double number(String name) {
        return ((Number) Objects.requireNonNull(get(name))).doubleValue();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Point point && hash == point.hash && values.equals(point.values);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return values.toString();
    }
}
