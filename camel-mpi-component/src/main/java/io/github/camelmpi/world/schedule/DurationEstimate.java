package io.github.camelmpi.world.schedule;

/** How long the tasks of one name have lately taken, the transfer of their results included: a moving average. */
public final class DurationEstimate {

    /** About a task's cost in transport. */
    private static final long LEAST_NANOS = 500;

    /** Beside a longer task the trip to the host is nothing, and a task that stays there is free to go anywhere. */
    private static final long SHORT_NANOS = 1_000_000_000;

    /** This also bounds the results that a worker's prefetched tasks bring, which no pause holds back, to about 12 MB. */
    private static final long NANOS_PER_RESULT_BYTE = 4;

    private long nanos = -1;
    private long leastNanos = -1;

    /** Whether the tasks are known to be short enough to be worth prefetching. */
    boolean isShort() {
        return nanos >= 0 && nanos < SHORT_NANOS;
    }

    boolean isKnownToBeLong() {
        return nanos >= SHORT_NANOS;
    }

    long expectedNanos() {
        return nanos >= 0 ? Math.max(LEAST_NANOS, nanos) : Worker.PREFETCH_NANOS;
    }

    /** How long the quickest of them took, or -1 if none has ended. */
    long leastNanos() {
        return leastNanos;
    }

    void observe(long durationNanos, long resultBytes) {
        long taken = durationNanos + NANOS_PER_RESULT_BYTE * resultBytes;
        // The tiniest tasks change nothing, and a write would take the cache line from the threads that submit them.
        if (taken <= LEAST_NANOS && nanos >= 0 && nanos <= LEAST_NANOS) {
            return;
        }
        nanos = nanos < 0 ? taken : nanos + (taken - nanos) / 8;
        leastNanos = leastNanos < 0 ? taken : Math.min(leastNanos, taken);
    }
}
