package io.github.camelmpi.api;

import org.jspecify.annotations.Nullable;

/**
 * A rank's contiguous part of the elements of a write. Shares differ in size by one at most, so a list with one
 * element per rank gives each rank its own. It may be iterated more than once.
 *
 * @param <E> an element
 */
public interface Share<E extends @Nullable Object> extends Iterable<E> {

    /** How many elements this rank has. */
    long size();

    /** The place of its first element among all the elements. */
    long first();

    /** How many elements all ranks have together. */
    long total();

    /**
     * The input that every rank gets, {@link WriteInput#common}, bound to a type.
     *
     * @throws InvalidInputException if there is none
     */
    <T> T common(Class<T> type);
}
