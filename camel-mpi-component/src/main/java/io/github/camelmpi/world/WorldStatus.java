package io.github.camelmpi.world;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A world at one moment.
 *
 * @param state where it is in its life
 * @param ranks its ranks, while they run
 * @param queued tasks that wait for a rank
 * @param running ranks that are running a task
 * @param completed tasks that succeeded
 * @param failed tasks that failed
 * @param restarts launches that followed a death
 * @param problem why it has no ranks, if it is broken, relaunching or in a queue
 */
public record WorldStatus(
        State state,
        List<Rank> ranks,
        long queued,
        int running,
        long completed,
        long failed,
        int restarts,
        @Nullable String problem) {

    /** The stages of a world's life. */
    public enum State {
        /** No ranks run; the next task launches them. */
        IDLE,
        /** The ranks are starting, or their job waits in a queue. */
        LAUNCHING,
        /** At least one job takes tasks. */
        RUNNING,
        /** The ranks died, and will be launched again. */
        RELAUNCHING,
        /** A launch failed or the restarts ran out. Until a pause has passed, work fails at once or waits. */
        BROKEN,
        CLOSED
    }

    /**
     * One running rank.
     *
     * @param device its device, if the world has devices
     * @param tasks the names of its tasks
     */
    public record Rank(
            int rank,
            String host,
            long pid,
            int localRank,
            @Nullable String device,
            List<String> tasks) {}
}
