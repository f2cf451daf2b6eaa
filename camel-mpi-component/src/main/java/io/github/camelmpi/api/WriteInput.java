package io.github.camelmpi.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A body for {@code mpi:write} that holds more than elements.
 *
 * @param elements what the body would otherwise be: a list, an array, an iterator or a stream
 * @param common an input for every rank, which the task gets from {@link Share#common}
 * @param progress who hears how far the write has come; it stays on the host
 */
public record WriteInput(
        Object elements, @Nullable Object common, @Nullable Progress progress) {

    /** Hears the sums of what the ranks have told {@link TaskContext#progress}. It must not block. */
    @FunctionalInterface
    public interface Progress {
        void progressed(long done, long total);
    }

    /** Elements to share among the ranks. */
    public static WriteInput of(Object elements) {
        return new WriteInput(elements, null, null);
    }

    /** No elements, for a task that finds its own work. */
    public static WriteInput empty() {
        return of(List.of());
    }

    public WriteInput withCommon(@Nullable Object common) {
        return new WriteInput(elements, common, progress);
    }

    public WriteInput withProgress(@Nullable Progress progress) {
        return new WriteInput(elements, common, progress);
    }
}
