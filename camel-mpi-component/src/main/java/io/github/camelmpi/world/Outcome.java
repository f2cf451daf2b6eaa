package io.github.camelmpi.world;

import io.github.camelmpi.api.Internal;
import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.TaskFailedException;
import io.github.camelmpi.api.TaskTimeoutException;
import io.github.camelmpi.wire.payload.Binding;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How one task ended. */
public sealed interface Outcome {

    /** How it ended, in a word. */
    enum Status {
        OK,
        FAILED,
        TIMEOUT;

        /** The word in tables and in meters. */
        @Internal
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Whether it succeeded, failed, or ran out of time. */
    default Status status() {
        if (this instanceof Failure failure) {
            return failure.error() instanceof TaskTimeoutException ? Status.TIMEOUT : Status.FAILED;
        }
        return Status.OK;
    }

    /** The element's place in a scatter, the rank's place in a group, else 0. */
    long index();

    /** The rank of the last try, or -1 if it reached none. */
    int rank();

    /** That rank's machine, or an empty string. */
    String host();

    /** The number of the last try, from 1. */
    int attempt();

    /** How long the last try ran on its rank. */
    long durationNanos();

    /** The result as an untyped value, or the failure, thrown. */
    @Nullable
    Object get();

    /** The result bound to a type, or the failure, thrown. */
    default <T> @Nullable T get(Class<T> type) {
        return Binding.bind(get(), type);
    }

    /** The task returned {@code value}, and sent back {@code headers}. */
    record Success(
            long index,
            int rank,
            String host,
            int attempt,
            long durationNanos,
            @Nullable Object value,
            Map<String, Object> headers)
            implements Outcome {

        @Override
        public @Nullable Object get() {
            return value;
        }
    }

    /** The task threw, timed out or was lost; the class of {@code error} says which. */
    record Failure(long index, int rank, String host, int attempt, long durationNanos, MpiException error)
            implements Outcome {

        @Override
        public @Nullable Object get() {
            throw error;
        }

        /** What went wrong. For a task that threw, that is without the task, the rank and the host. */
        public String reason() {
            return error instanceof TaskFailedException failed ? failed.reason() : String.valueOf(error.getMessage());
        }
    }
}
