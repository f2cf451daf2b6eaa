package io.github.camelmpi.world;

import io.github.camelmpi.api.Internal;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Sees and steers the work of a world. Any thread may call it. */
public interface WorldControl {
    /** Hears of every task that ends, but for cancelled ones, on the world's own thread, so it must be quick. */
    @FunctionalInterface
    interface TaskListener {
        void finished(String task, Outcome.Status status, long durationNanos);
    }

    /** Its counts, what each rank is running, its jobs and its commonest errors. */
    StatusSnapshot snapshot();

    /** How many runs of the task its present jobs could hold at once. */
    @Internal
    int capacity(TaskSpec task);

    /** Cancels the tasks of that name, or for null all, and ends their scatters. Returns how many there were. */
    int cancel(@Nullable String task);

    /** Cancels the running task with that id in a snapshot, and tells whether it was still there. */
    boolean cancelTask(long id);

    /** Starts no more tasks until {@link #resume}. Running ones go on, and new work queues up. */
    void pause();

    /** Ends a pause or a drain. */
    void resume();

    /**
     * Pauses, and gives the machines back once the running tasks have ended. The future completes then, or is cancelled
     * by an earlier {@link #resume}.
     */
    CompletableFuture<Void> drain();

    /**
     * Ends the running jobs and launches them again, without waiting. Their tasks begin again as after a wall time, and
     * none is charged. Machines that were left out are tried again.
     *
     * @throws io.github.camelmpi.api.InvalidInputException if the world is attached
     */
    void relaunch();

    void addListener(TaskListener listener);

    void removeListener(TaskListener listener);
}
