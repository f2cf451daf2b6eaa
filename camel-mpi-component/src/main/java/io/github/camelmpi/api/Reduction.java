package io.github.camelmpi.api;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Combines values into one, from left to right: in rank order for a collective, in input order for an endpoint.
 *
 * <p>The built-in ones take numbers or booleans, and arrays, lists, maps and records of those, element by element.
 *
 * @param <T> the values
 */
@FunctionalInterface
public interface Reduction<T> {

    /** Combines two values. It must be associative, and need not be commutative. */
    T combine(T left, T right);

    /** The result, given the combination of {@code count} values. A mean divides here. */
    default T finish(T combined, long count) {
        return combined;
    }

    /**
     * Combines all the values and finishes.
     *
     * @throws InvalidInputException if there are none
     */
    default T fold(Iterable<? extends T> values) {
        T combined = null;
        long count = 0;
        for (T value : values) {
            if (value == null) {
                throw new InvalidInputException("cannot reduce value " + count + ", which is null");
            }
            combined = combined == null ? value : combine(combined, value);
            count++;
        }
        if (combined == null) {
            throw new InvalidInputException("there are no values to reduce");
        }
        return finish(combined, count);
    }

    static <T> Reduction<T> sum() {
        return BuiltInReduction.SUM.typed();
    }

    static <T> Reduction<T> product() {
        return BuiltInReduction.PRODUCT.typed();
    }

    /**
     * The least. A record or a map wins as a whole, so a dual number keeps its derivatives: by its natural order if it
     * has one, else by its field {@code value}, else by its first field. The earlier one wins a tie; NaN always wins.
     */
    static <T> Reduction<T> min() {
        return BuiltInReduction.MIN.typed();
    }

    /** The greatest, by the rules of {@link #min}. */
    static <T> Reduction<T> max() {
        return BuiltInReduction.MAX.typed();
    }

    /** The arithmetic mean. A collective returns the type that it was given, so it refuses integers. */
    static <T> Reduction<T> mean() {
        return BuiltInReduction.MEAN.typed();
    }

    /** Logical on booleans, bitwise on integers. */
    static <T> Reduction<T> and() {
        return BuiltInReduction.AND.typed();
    }

    /** Logical on booleans, bitwise on integers. */
    static <T> Reduction<T> or() {
        return BuiltInReduction.OR.typed();
    }

    /** The first of the least values in an order; reverse the order for the greatest. */
    static <T> Reduction<T> minBy(Comparator<? super T> order) {
        return (left, right) -> order.compare(right, left) < 0 ? right : left;
    }

    /** The built-in reduction of that name, in any case. */
    static Optional<Reduction<Object>> named(String name) {
        return Arrays.stream(BuiltInReduction.values())
                .filter(builtIn -> builtIn.name().equalsIgnoreCase(name))
                .findFirst()
                .map(BuiltInReduction::typed);
    }

    /** The names of the built-in reductions. */
    static List<String> names() {
        return Arrays.stream(BuiltInReduction.values()).map(Object::toString).toList();
    }
}
