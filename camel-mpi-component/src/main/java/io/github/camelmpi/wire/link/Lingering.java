package io.github.camelmpi.wire.link;

/**
 * Lets a thread stay awake for a moment while work keeps coming at short intervals, since waking an idle core takes
 * longer than a short task's whole step. The moment is kept short: ranks take every core, and a thread that lingers
 * may keep one from the very thread that it waits for. One thread owns an instance.
 */
public final class Lingering {

    private static final long BRISK_GAP_NANOS = 400_000;
    private static final int BRISK_STREAK = 4;
    private static final long LINGER_NANOS = 40_000;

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

    /** Notes that it found none. True, after a yield, if it should look again rather than sleep. */
    @SuppressWarnings("ThreadPriorityCheck") // yielding is for speed alone
    public boolean lingers() {
        long now = System.nanoTime();
        if (!idle) {
            idle = true;
            idleSince = now;
        }
        if (streak < BRISK_STREAK || now - idleSince >= LINGER_NANOS) {
            return false;
        }
        Thread.yield();
        return true;
    }
}
