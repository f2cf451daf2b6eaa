package io.github.camelmpi.world.launch;

import io.github.camelmpi.api.MpiException;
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
    record Exit(int status, OptionalInt firstDead, String output) {

        /** For a job that has no exit status, only a reason why not. */
        public static Exit failed(String why) {
            return new Exit(-1, OptionalInt.empty(), why);
        }

        public static Exit failed(Throwable why) {
            return failed(why instanceof MpiException ? "" + why.getMessage() : why.toString());
        }
    }

    /** Completes, always normally, once the launcher and every local rank are gone. */
    CompletableFuture<Exit> exit();

    /** Ends the job, stopped ranks included, within seconds. It does not block, and may be called twice. */
    void kill();

    /** Whether what the ranks send is held up on its way, so that their silence means nothing. */
    default boolean isLagging() {
        return false;
    }
}
