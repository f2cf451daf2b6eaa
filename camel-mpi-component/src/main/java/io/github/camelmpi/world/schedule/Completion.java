package io.github.camelmpi.world.schedule;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.wire.frame.EncodedResults;
import io.github.camelmpi.wire.frame.Result;
import org.jspecify.annotations.Nullable;

/** How a task, or one member's part in it, ended. What a rank sent is still encoded: decoding is the owner's work. */
public sealed interface Completion {

    /** The element's place in a scatter, the rank's place in work on all ranks, else 0. */
    long index();

    default boolean succeeded() {
        return this instanceof Answer answer
                ? answer.result().status() == Result.Status.RETURNED
                : this instanceof Successes;
    }

    /** How many tasks it stands for. */
    default int count() {
        return 1;
    }

    /** Consecutive tasks of one record that have returned, from {@code index} on. Theirs are so many results of a frame. */
    record Successes(long index, int rank, String host, int attempt, EncodedResults frame, int from, int count)
            implements Completion {

        public Answer answer(int place) {
            return new Answer(index + place, rank, host, attempt, frame.get(from + place));
        }
    }

    /** The task returned or threw. It holds no {@link Worker}, whose cache line the world's thread keeps writing. */
    record Answer(long index, int rank, String host, int attempt, Result result) implements Completion {}

    /**
     * The task timed out, was cancelled or lost, or could not be run.
     *
     * @param worker that of its last attempt, or null if it reached none
     */
    record Aborted(long index, @Nullable Worker worker, int attempt, long durationNanos, MpiException error)
            implements Completion {}

    /** For a task that never reached the scheduler. */
    static Completion refused(long index, MpiException error) {
        return new Aborted(index, null, 1, 0, error);
    }
}
