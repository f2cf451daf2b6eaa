package io.github.camelmpi.world.supervise;

import io.github.camelmpi.world.schedule.Blame;
import java.util.OptionalLong;

/**
 * Decides whether and when a dead job is launched again. Only deaths in a row count: one that a task may be to blame for
 * is free, and finished work or a steady minute starts the count afresh.
 */
final class RestartPolicy {

    private static final long FIRST_DELAY_NANOS = 100_000_000;
    private static final long LONGEST_DELAY_NANOS = 10_000_000_000L;
    private static final long STEADY_NANOS = 60_000_000_000L;

    private final int maxRestarts;
    private int inARow;
    private int recentDeaths;

    RestartPolicy(int maxRestarts) {
        this.maxRestarts = maxRestarts;
    }

    /** The delay before the next launch, or nothing if the restarts have run out. */
    OptionalLong afterDeath(Blame blame, boolean finishedWork, long ranNanos) {
        recentDeaths = recentDeaths(ranNanos) + (blame == Blame.NOT_THE_JOB ? 0 : 1);
        if (finishedWork || ranNanos >= STEADY_NANOS) {
            inARow = 0;
        }
        if (blame != Blame.JOB) {
            return OptionalLong.of(0);
        }
        if (inARow >= maxRestarts) {
            return OptionalLong.empty();
        }
        return OptionalLong.of(Math.min(LONGEST_DELAY_NANOS, FIRST_DELAY_NANOS << Math.min(inARow++, 20)));
    }

    /** The deaths since the last steady minute that may be the machine's fault, if the job has now run for so long. */
    int recentDeaths(long ranNanos) {
        return ranNanos >= STEADY_NANOS ? 0 : recentDeaths;
    }
}
