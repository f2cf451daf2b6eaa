package io.github.camelmpi.api;

import org.jspecify.annotations.Nullable;

/**
 * Work that runs on a rank. Each rank has one instance and calls it from one thread, so fields keep state between
 * tasks without locks.
 *
 * @param <I> the input; a map or JSON text is bound to this type
 * @param <O> the result
 */
@FunctionalInterface
public interface Task<I extends @Nullable Object, O extends @Nullable Object> {

    /** Runs once per input. A timeout or a cancellation interrupts the thread. */
    O run(I input, TaskContext context) throws Exception;

    /** The name of a task that {@link java.util.ServiceLoader} finds: its class's, with a lower-case initial. */
    default String name() {
        String simple = getClass().getSimpleName();
        return simple.isEmpty() ? getClass().getName() : Character.toLowerCase(simple.charAt(0)) + simple.substring(1);
    }

    /** Called on a rank before its first input. If it throws, that input fails and the next one tries again. */
    default void start(RankContext rank) throws Exception {}

    /** Called when the world stops in good order, if {@link #start} succeeded. */
    default void close() throws Exception {}
}
