package io.github.camelmpi.support.concurrent;

/**
 * Time that passes only while its owner runs. A process that was suspended, or paused for garbage collection, heard
 * nothing meanwhile, and must not take that for the silence of others. The owner reads it several times a second.
 */
public final class PauseAwareClock {

    private static final long LONGEST_STEP_NANOS = 500_000_000;

    private long lastRead = System.nanoTime();
    private long elapsed;

    /** Nanoseconds since the clock was made, without the pauses. */
    public long now() {
        long read = System.nanoTime();
        elapsed += Math.min(read - lastRead, LONGEST_STEP_NANOS);
        lastRead = read;
        return elapsed;
    }
}
