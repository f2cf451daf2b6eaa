package io.github.camelmpi.sweep.trial;

import io.github.camelmpi.api.InvalidInputException;

/** Bounds on a field of the result, both included. One of them may be infinite. */
public record Constraint(String field, double min, double max) {

    public Constraint {
        if (!(min <= max) || (Double.isInfinite(min) && Double.isInfinite(max))) {
            throw new InvalidInputException(
                    "constraint " + field + ": expected a min, a max, or both with the min below the max");
        }
    }

    public static Constraint atMost(String field, double max) {
        return new Constraint(field, Double.NEGATIVE_INFINITY, max);
    }

    public static Constraint atLeast(String field, double min) {
        return new Constraint(field, min, Double.POSITIVE_INFINITY);
    }
}
