package io.github.camelmpi.world.supervise;

import java.util.OptionalLong;

/**
 * Decides whether and when a dead job is launched again. Only deaths in a row count: one that a task is to blame for
 * is free, and finished work or a steady minute starts the count afresh.
 */
final class RestartPolicy {

    private static final long FIRST_DELAY_NANOS = 100_000_000;
    private static final long LONGEST_DELAY_NANOS = 10_000_000_000L;
    private static final long STEADY_NANOS = 60_000_000_000L;

    private final int maxRestarts;
    private int inARow;

    RestartPolicy(int maxRestarts) {
        this.maxRestarts = maxRestarts;
    }

    /** The delay before the next launch, or nothing if the restarts have run out. */
    OptionalLong afterDeath(boolean dueToTasks, boolean finishedWork, long ranNanos) {
        if (finishedWork || ranNanos >= STEADY_NANOS) {
            reset();
        }
        if (dueToTasks) {
            return OptionalLong.of(0);
        }
        if (inARow >= maxRestarts) {
            return OptionalLong.empty();
        }
        return OptionalLong.of(Math.min(LONGEST_DELAY_NANOS, FIRST_DELAY_NANOS << Math.min(inARow++, 20)));
    }

    void reset() {
        inARow = 0;
    }
}
