package io.github.camelmpi.world;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.PayloadException;
import io.github.camelmpi.api.WorldUnavailableException;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * One MPI job, and the tasks given to it. It keeps every task until it is done and relaunches the ranks when they die.
 * Any thread may call it. Work launches the ranks if they are not running.
 *
 * <p>A future always completes with an {@link Outcome}, also when the work fails. Cancelling it cancels the work,
 * queued or running. Methods that take an input throw {@link PayloadException} at once if it cannot travel, and wait
 * while {@code maxInFlight} tasks are unfinished.
 */
public interface World extends AutoCloseable {

    /**
     * A world that launches when it is started or first given work.
     *
     * @throws InvalidInputException if an option is wrong
     */
    static World create(WorldConfiguration configuration) {
        return HostedWorld.create(configuration, Launchers.of(configuration));
    }

    /**
     * Launches the ranks, unless they are running, and waits until they are ready.
     *
     * @throws WorldUnavailableException with the launcher's own words, if that fails
     */
    void start();

    /** How many ranks it has, whether or not they are running. */
    int size();

    /**
     * The ranks of a communicator, or all ranks for null.
     *
     * @throws InvalidInputException if the key is unknown
     */
    List<Integer> members(@Nullable String communicator);

    /** Declares a communicator under a key, as the configuration can. */
    void declare(String key, List<Integer> members);

    /** Runs the task once, on any free rank; with {@code ranksPerTask}, on a group whose first rank gives the result. */
    CompletableFuture<Outcome> submit(TaskSpec task, @Nullable Object input);

    /** As {@link #submit(TaskSpec, Object)}, completing the future on an executor that never blocks its caller. */
    CompletableFuture<Outcome> submit(TaskSpec task, @Nullable Object input, Executor completer);

    /** Runs the task once per element, taking elements only as there is room for them. */
    Scatter scatter(TaskSpec task, Iterator<?> inputs, Scatter.Order order);

    /** Runs the task exactly once on every rank of its communicator, with one input for all. */
    GroupRun all(TaskSpec task, @Nullable Object input);

    /** As {@link #all}, with one input per rank, in the communicator's order. */
    GroupRun each(TaskSpec task, List<?> inputs);

    /** Its state and counters at this moment. */
    WorldStatus status();

    /**
     * Refuses new work, waits up to {@code drain} for the rest, fails what remains, and ends the ranks.
     *
     * @throws io.github.camelmpi.api.MpiException if a persistent program's answers turned out to be out of step with
     *     its inputs, so that delivered results may be wrong. The world is closed all the same.
     */
    void close(Duration drain);

    /** Closes without waiting for unfinished work. It may be called twice. */
    @Override
    default void close() {
        close(Duration.ZERO);
    }
}
