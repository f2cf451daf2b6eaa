package io.github.camelmpi.world;

import io.github.camelmpi.api.Internal;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.PayloadException;
import io.github.camelmpi.api.TaskFailedException;
import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.support.concurrent.Futures;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * One MPI job or a pool of them, and the tasks given to it. It keeps every task until it is done and relaunches the ranks when they die.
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
        return HostedWorld.create(configuration);
    }

    /**
     * Launches the ranks, unless they are running, and waits until they are ready. A pool is ready when each job is or has been left out; under sbatch, when one is.
     *
     * @throws WorldUnavailableException with the launcher's own words, if that fails
     */
    void start();

    /** How many ranks it has in all its jobs, whether or not they are running. */
    int size();

    /**
     * How many ranks {@link #all} and {@link #each} run on: those of the communicator, or for null those of one job.
     *
     * @throws InvalidInputException if the key is unknown, or its ranks are in several jobs
     */
    default int groupSize(@Nullable String communicator) {
        return members(communicator).size();
    }

    /** Whether it has no ranks at the moment, and makes work wait for them. It is cheap to call. */
    @Internal
    default boolean isWaitingForRanks() {
        return false;
    }

    /** The ranks' files, if they are not the host's. */
    default Optional<RemoteFiles> remoteFiles() {
        return Optional.empty();
    }

    /**
     * The ranks of a communicator, or all ranks for null.
     *
     * @throws InvalidInputException if the key is unknown
     */
    List<Integer> members(@Nullable String communicator);

    /** The absolute path by which the ranks know a file that is named relative to their working directory. */
    @Internal
    default Path pathOnRanks(Path path) {
        return remoteFiles().map(files -> files.directory().resolve(path)).orElseGet(path::toAbsolutePath);
    }

    /** What its options say of the task with that name, which need not exist. */
    @Internal
    TaskDescription describe(String task);

    /** Declares a communicator under a key, as the configuration can. */
    void declare(String key, List<Integer> members);

    /** Runs the task once, on any free rank; with {@code ranksPerTask}, on a group whose first rank gives the result. */
    CompletableFuture<Outcome> submit(TaskSpec task, @Nullable Object input);

    /** As {@link #submit(TaskSpec, Object)}, completing the future on an executor that never blocks its caller. */
    CompletableFuture<Outcome> submit(TaskSpec task, @Nullable Object input, Executor completer);

    /**
     * Runs the task once and waits for its result. If the task refuses its input, that is thrown as the task threw it.
     *
     * @throws InvalidInputException also if the result is null
     */
    default <T> T call(TaskSpec task, @Nullable Object input, Class<T> type) {
        try {
            return Optional.ofNullable(Futures.await(submit(task, input)).get(type))
                    .orElseThrow(() -> new InvalidInputException("task " + task.name() + " gave no result"));
        } catch (TaskFailedException e) {
            throw e.remote().invalidInput()
                    ? new InvalidInputException(e.remote().message(), e)
                    : e;
        }
    }

    /** Runs the task once per element, taking elements only as there is room for them. */
    Scatter scatter(TaskSpec task, Iterator<?> inputs, Scatter.Order order);

    /** Runs the task exactly once on every rank of its communicator, or else of one job, with one input for all. */
    GroupRun all(TaskSpec task, @Nullable Object input);

    /** As {@link #all}, with one input per rank, in the communicator's order. */
    GroupRun each(TaskSpec task, List<?> inputs);

    /** Its state and counters at this moment. */
    WorldStatus status();

    /** The way to watch it more closely, and to cancel, pause, drain and relaunch. */
    WorldControl control();

    /** Its jobs at this moment, by their first rank, with a successor after the job that it replaces. */
    List<JobStatus> jobs();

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
