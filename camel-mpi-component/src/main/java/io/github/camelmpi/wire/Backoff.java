package io.github.camelmpi.wire;

/**
 * Decides how a polling thread waits. While work keeps coming at short intervals it yields instead of sleeping, which
 * spares a wake-up per message. Otherwise it sleeps for a fraction of the time it has been idle, so a quiet world
 * costs almost nothing and the delay stays small beside the wait. One thread owns an instance.
 */
public final class Backoff {

    private static final long BRISK_GAP_NANOS = 400_000;
    private static final int BRISK_STREAK = 4;
    private static final long SPIN_NANOS = 200_000;
    private static final long SHORTEST_SLEEP_NANOS = 50_000;
    private static final long LONGEST_SLEEP_NANOS = 8_000_000;

    private boolean idle;
    private long idleSince;
    private int streak;

    /** Notes that the thread found work. */
    public void worked() {
        if (idle) {
            idle = false;
            streak = System.nanoTime() - idleSince < BRISK_GAP_NANOS ? Math.min(streak + 1, BRISK_STREAK) : 0;
        }
    }

    /** Notes that it found none. Returns how long it may sleep, or 0 after a yield if it should look again at once. */
    @SuppressWarnings("ThreadPriorityCheck") // a yield, unlike a spin, lets the awaited thread have this core
    public long idle() {
        long now = System.nanoTime();
        if (!idle) {
            idle = true;
            idleSince = now;
        }
        long waited = now - idleSince;
        if (streak == BRISK_STREAK && waited < SPIN_NANOS) {
            Thread.yield();
            return 0;
        }
        return Math.max(SHORTEST_SLEEP_NANOS, Math.min(waited / 4, LONGEST_SLEEP_NANOS));
    }
}
