package io.github.camelmpi.sweep.space;

import io.github.camelmpi.api.InvalidInputException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What another parameter must be for one to be active: one of some values, or else between two bounds.
 *
 * @param values empty for bounds
 */
record Condition(String parent, List<@Nullable Object> values, double min, double max) {

    /** The same with the parent's own values, once it is known that it can hold. */
    Condition on(Parameter declared, Axis axis) {
        if (!values.isEmpty()) {
            if (axis.size() == Parameter.UNCOUNTABLE) {
                throw new InvalidInputException(parent + " is continuous, so it would never have just that value;"
                        + " give a range, such as {min: 0.1, max: 0.5}");
            }
            return new Condition(parent, values.stream().map(axis::accept).toList(), min, max);
        }
        boolean canHold = declared instanceof Range range
                ? Math.max(min, range.low()) <= Math.min(max, range.high())
                : axis.grid().stream().anyMatch(this::holdsFor);
        if (!canHold) {
            throw new InvalidInputException(parent + " has no value in that range");
        }
        return this;
    }

    /** @param active the values of the parameters that are active */
    boolean holdsIn(Map<String, @Nullable Object> active) {
        return active.containsKey(parent) && holdsFor(active.get(parent));
    }

    private boolean holdsFor(@Nullable Object value) {
        return values.isEmpty()
                ? value instanceof Number number && number.doubleValue() >= min && number.doubleValue() <= max
                : values.contains(value);
    }
}
