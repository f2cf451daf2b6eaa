package io.github.camelmpi.journal;

import java.io.IOException;
import java.time.Duration;

/** Spaces out a recurring write, such as a sync or a report, so that it takes at most 1% of a run however slow it gets. */
public final class Throttle {

    /** The write. */
    @FunctionalInterface
    public interface Action {
        void run() throws IOException;
    }

    private static final int PAUSE_PER_TIME_SPENT = 100;

    private final Duration leastPause;
    private long due;

    public Throttle(Duration firstPause, Duration leastPause) {
        this.leastPause = leastPause;
        due = System.nanoTime() + firstPause.toNanos();
    }

    /** Runs the action if the pause since the last one is over, and says whether it was. */
    public boolean runIfDue(Action action) throws IOException {
        long began = System.nanoTime();
        if (began - due < 0) {
            return false;
        }
        action.run();
        long ended = System.nanoTime();
        due = ended + Math.max(leastPause.toNanos(), PAUSE_PER_TIME_SPENT * (ended - began));
        return true;
    }
}
