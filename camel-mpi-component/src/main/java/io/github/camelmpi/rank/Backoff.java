package io.github.camelmpi.rank;

/**
 * How long a thread that polls MPI may sleep: a fraction of the time it has been idle, so a quiet world costs almost
 * nothing and the delay stays small beside the wait.
 */
final class Backoff {

    private static final long SHORTEST_NANOS = 50_000;
    static final long LONGEST_NANOS = 8_000_000;

    private boolean idle;
    private long idleSince;

    void worked() {
        idle = false;
    }

    long nextSleepNanos() {
        long now = System.nanoTime();
        if (!idle) {
            idle = true;
            idleSince = now;
        }
        return Math.max(SHORTEST_NANOS, Math.min((now - idleSince) / 4, LONGEST_NANOS));
    }
}
