package io.github.camelmpi.world.schedule;

/** How long the tasks of one name have lately taken. */
public final class Pace {

    private long nanos = -1;

    boolean isKnown() {
        return nanos >= 0;
    }

    long nanos() {
        return nanos;
    }

    void observe(long durationNanos) {
        nanos = nanos < 0 ? durationNanos : nanos + (durationNanos - nanos) / 8;
    }
}
