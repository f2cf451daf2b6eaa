package io.github.camelmpi.world.launch;

import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;

/** One launch of the ranks. */
public interface Job {

    /**
     * How a job ended.
     *
     * @param status the launcher's exit status
     * @param firstDead the rank that the launcher names as the first to die
     * @param output the end of what the launcher and the ranks said, for an error message
     */
    record Exit(int status, OptionalInt firstDead, String output) {}

    /** Completes, always normally, once the launcher and every local rank are gone. */
    CompletableFuture<Exit> exit();

    /** Ends the job, stopped ranks included, within seconds. It does not block, and may be called twice. */
    void kill();
}
