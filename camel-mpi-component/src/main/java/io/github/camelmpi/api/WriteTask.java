package io.github.camelmpi.api;

import org.jspecify.annotations.Nullable;

/**
 * A task for {@code mpi:write} that lays out its own file. It runs once on every rank, in two steps: it declares what
 * the file holds, then it writes its rows. In every dataset the rows of rank 0 come first, then those of rank 1.
 *
 * <pre>{@code
 * public Rows declare(Share<Integer> share, Hdf5Layout layout, TaskContext context) {
 *     RowSink powers = layout.dataset("/powers", Hdf5Type.FLOAT64, share.size(), 2);
 *     return () -> {
 *         for (int n : share) {
 *             powers.put(Math.pow(n, 2), Math.pow(n, 3));
 *         }
 *         return null;
 *     };
 * }
 * }</pre>
 *
 * @param <E> an element of the body; a map or JSON text is bound to this type
 */
public interface WriteTask<E extends @Nullable Object> extends Task<@Nullable Object, Object> {

    /** The second step of a write. */
    @FunctionalInterface
    interface Rows {
        /**
         * Puts this rank's rows into the sinks, in any interleaving. It must not call collectives, because the sinks
         * do. It may call {@link TaskContext#progress} and add metadata.
         *
         * @return a small summary for {@link WriteResult#summaries}, or null
         */
        @Nullable
        Object write() throws Exception;
    }

    /** Declares the datasets and metadata. It runs on ranks with an empty share too, and may call collectives. */
    Rows declare(Share<E> share, Hdf5Layout layout, TaskContext context) throws Exception;

    /** Fails, because only {@code mpi:write} can run this task. */
    @Override
    default Object run(@Nullable Object input, TaskContext context) {
        throw new InvalidInputException("task " + name() + " writes a file: call it with mpi:write");
    }
}
