package io.github.camelmpi.wire.link;

/**
 * Time that passes only while its owner runs. A process that was suspended, or paused for garbage collection, heard
 * nothing meanwhile, and must not take that for the silence of others. The owner reads it several times a second.
 */
public final class WakingClock {

    private static final long LONGEST_STEP_NANOS = 500_000_000;

    private long lastRead = System.nanoTime();
    private long elapsed;

    /** Nanoseconds awake since the clock was made. */
    public long now() {
        long read = System.nanoTime();
        elapsed += Math.min(read - lastRead, LONGEST_STEP_NANOS);
        lastRead = read;
        return elapsed;
    }
}
