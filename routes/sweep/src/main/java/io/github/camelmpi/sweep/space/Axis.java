package io.github.camelmpi.sweep.space;

import io.github.camelmpi.api.InvalidInputException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values that a parameter takes in its space.
 *
 * <p>Solvers see every axis as the interval from 0 to 1, its <em>positions</em>: linear in the value, or in its
 * logarithm for a log domain, and cut into one cell for each whole number, step or choice.
 */
public interface Axis {

    /** The number of different values, or {@link Parameter#UNCOUNTABLE}. */
    long size();

    /** The value with this index, below {@link #size}, on a countable axis. */
    @Nullable
    Object value(long index);

    /** The value at a position. Positions beyond 0 and 1 give the ends. */
    @Nullable
    Object valueAt(double position);

    /** The position of a value of this axis, inside its cell if it has one. */
    double positionOf(@Nullable Object value);

    /** The value that this share of the domain lies below: a uniform share gives a draw from the domain. */
    @Nullable
    Object quantile(double share);

    /**
     * The values that a grid search tries, without repeats.
     *
     * @throws InvalidInputException if that takes a frequency and there is none
     */
    List<@Nullable Object> grid();

    /**
     * The given value, or its text, as a value of this axis.
     *
     * @throws InvalidInputException if it is none
     */
    @Nullable
    Object accept(@Nullable Object value);
}
