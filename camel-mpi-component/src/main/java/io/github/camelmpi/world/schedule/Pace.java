package io.github.camelmpi.world.schedule;

/** How long the tasks of one name have lately taken. */
public final class Pace {

    /** About a task's cost in transport. */
    private static final long LEAST_NANOS = 500;

    private long nanos = -1;

    boolean isKnown() {
        return nanos >= 0;
    }

    /** What the next task counts for. */
    long expectedNanos() {
        return isKnown() ? Math.max(LEAST_NANOS, nanos) : Slot.AHEAD_NANOS;
    }

    void observe(long durationNanos) {
        nanos = nanos < 0 ? durationNanos : nanos + (durationNanos - nanos) / 8;
    }
}
