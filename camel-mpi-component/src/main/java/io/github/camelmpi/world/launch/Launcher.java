package io.github.camelmpi.world.launch;

import java.nio.file.Path;
import java.util.Map;

/** Starts the ranks of one world, as often as it is asked to. */
public interface Launcher {

    /** How many ranks each job has. */
    int size();

    /** Whether rank 0 may be on another machine, so that the link must also listen on TCP. */
    default boolean mayBeRemote() {
        return false;
    }

    /** Whether the ranks' processes run already, so that it cannot give them an environment. */
    default boolean isInProcess() {
        return false;
    }

    /** Whether a second job can follow the first. */
    default boolean canRelaunch() {
        return true;
    }

    /**
     * Starts a job without waiting for its ranks. It may block, so the world calls it from a thread of its own.
     *
     * @param directory an owner-only folder that is removed after the job
     * @param environment what the ranks need to find the link; it holds the secret, so it goes on no command line
     */
    Job launch(Path directory, Map<String, String> environment);
}
