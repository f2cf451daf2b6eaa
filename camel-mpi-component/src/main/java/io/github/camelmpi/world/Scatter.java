package io.github.camelmpi.world;

import io.github.camelmpi.api.Internal;
import java.util.Iterator;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The outcomes of one task per element, for one thread to read. {@link #hasNext} waits for the next, and throws what
 * the source of elements threw once the earlier outcomes are read. A bounded number of elements is taken ahead of the
 * reader, so a reader that pauses also pauses the intake.
 */
public interface Scatter extends Iterator<Outcome>, AutoCloseable {

    /** The order in which outcomes are read. */
    enum Order {
        INPUT,
        COMPLETION
    }

    /** Cancels the tasks that are unfinished and takes no more elements. Any thread may call it. */
    @Override
    void close();

    /** Passes on the values and indices of those next elements that are at hand and have succeeded, if that costs less. */
    @Internal
    default void takeValues(ObjLongConsumer<@Nullable Object> values) {}
}
