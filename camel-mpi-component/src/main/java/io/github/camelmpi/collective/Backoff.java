package io.github.camelmpi.collective;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Paces one wait: it spins, then yields, then sleeps for a small share of the time that it has already lasted. */
final class Backoff {

    private static final long SPIN_NANOS = 10_000;
    private static final long YIELD_NANOS = 2_000_000;
    private static final long LONGEST_SLEEP_NANOS = 5_000_000;
    private static final int SLEEP_SHARE = 32;

    private final long start = System.nanoTime();
    private long waited;

    void pause() {
        waited = System.nanoTime() - start;
        if (waited < SPIN_NANOS) {
            Thread.onSpinWait();
        } else if (waited < YIELD_NANOS) {
            letOthersRun();
        } else {
            // An interrupted thread cannot park, and some waits must outlast an interrupt.
            boolean interrupted = Thread.interrupted();
            LockSupport.parkNanos(Math.min(waited / SLEEP_SHARE, LONGEST_SLEEP_NANOS));
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    boolean hasLasted(Duration time) {
        return waited >= time.toNanos();
    }

    @SuppressWarnings("ThreadPriorityCheck") // with more ranks than cores, the awaited rank needs this core
    private static void letOthersRun() {
        Thread.yield();
    }
}
