package io.github.camelmpi.world.schedule;

/** How long the tasks of one name have lately taken, the way back of their results included. */
public final class Pace {

    /** About a task's cost in transport. */
    private static final long LEAST_NANOS = 500;

    /** This also bounds the results that a rank's work ahead brings, which no pause can hold back, to about 12 MB. */
    private static final long NANOS_PER_RESULT_BYTE = 4;

    private long nanos = -1;

    boolean isKnown() {
        return nanos >= 0;
    }

    /** What the next task counts for. */
    long expectedNanos() {
        return isKnown() ? Math.max(LEAST_NANOS, nanos) : Slot.AHEAD_NANOS;
    }

    void observe(long durationNanos, int resultBytes) {
        long taken = durationNanos + NANOS_PER_RESULT_BYTE * resultBytes;
        nanos = nanos < 0 ? taken : nanos + (taken - nanos) / 8;
    }
}
