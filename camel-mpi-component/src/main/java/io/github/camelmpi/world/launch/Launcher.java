package io.github.camelmpi.world.launch;

import io.github.camelmpi.wire.frame.RankRange;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Starts jobs on one set of machines, as often as it is asked to. */
public interface Launcher extends AutoCloseable {

    /** How many ranks it has room for. */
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

    /** The names of the machines that these ranks go to, if they are known beforehand. */
    default List<String> machinesOf(RankRange ranks) {
        return List.of();
    }

    /**
     * Starts a job without waiting for its ranks. It may block, so the world calls it from a thread of its own.
     *
     * @param ranks all that it has room for, or some of them
     * @param directory an owner-only folder that is removed after the job
     * @param environment what the ranks need to find the link; it holds the secret, so it goes on no command line
     */
    Job launch(RankRange ranks, Path directory, Map<String, String> environment);

    /** Called once, after its last job has ended. */
    @Override
    default void close() {}
}
