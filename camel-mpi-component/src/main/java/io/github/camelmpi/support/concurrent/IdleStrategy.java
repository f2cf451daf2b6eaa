package io.github.camelmpi.support.concurrent;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * What a polling thread does when it finds no work: it spins, then yields, then parks for a fraction of the time that
 * it has been idle. So a quiet thread costs almost nothing, and the added delay stays small beside the wait. One thread
 * owns an instance.
 */
public final class IdleStrategy {
    /** The longest park of an {@link #eventLoop}. */
    public static final long MAX_EVENT_LOOP_PARK_NANOS = 8_000_000;

    /** Work that follows a shorter idle period than this continues a burst. */
    private static final long BURST_GAP_NANOS = 400_000;

    /** @param minBurst how many short idle periods must have come in a row before the thread spins or yields */
    private record Timings(
            int minBurst, long spinNanos, long yieldNanos, int parkDivisor, long minParkNanos, long maxParkNanos) {}

    private static final Timings EVENT_LOOP = new Timings(4, 0, 40_000, 4, 50_000, MAX_EVENT_LOOP_PARK_NANOS);
    private static final Timings PEER_WAIT = new Timings(0, 10_000, 2_000_000, 32, 1, 5_000_000);

    private final Timings timings;
    private boolean idle;
    private long idleSince;
    private long idleNanos;
    private int burst;

    private IdleStrategy(Timings timings) {
        this.timings = timings;
    }

    /**
     * For a thread that waits for tasks or results. It yields only during a burst, since waking an idle core takes
     * longer than a short task, and only briefly, since it may keep a core from the very thread that it waits for.
     */
    public static IdleStrategy eventLoop() {
        return new IdleStrategy(EVENT_LOOP);
    }

    /** For one wait for another rank in a collective, where the answer is usually microseconds away. */
    public static IdleStrategy peerWait() {
        return new IdleStrategy(PEER_WAIT);
    }

    /** Notes that the thread found work. */
    public void reset() {
        if (idle) {
            idle = false;
            idleNanos = 0;
            burst = System.nanoTime() - idleSince < BURST_GAP_NANOS ? Math.min(burst + 1, timings.minBurst) : 0;
        }
    }

    /** Spins, yields or parks once. An interrupt neither ends the park nor is lost, since some waits must outlast it. */
    public void idle() {
        if (!spin()) {
            boolean interrupted = Thread.interrupted();
            LockSupport.parkNanos(parkNanos());
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** For a thread that parks in its own way: spins or yields once, or returns false if it is time to park. */
    @SuppressWarnings("ThreadPriorityCheck") // with more threads than cores, the awaited one needs this core
    public boolean spin() {
        long now = System.nanoTime();
        if (!idle) {
            idle = true;
            idleSince = now;
        }
        idleNanos = now - idleSince;
        if (burst < timings.minBurst || idleNanos >= timings.yieldNanos) {
            return false;
        }
        if (idleNanos < timings.spinNanos) {
            Thread.onSpinWait();
        } else {
            Thread.yield();
        }
        return true;
    }

    /** How long to park, after {@link #spin} has returned false. */
    public long parkNanos() {
        return Math.max(timings.minParkNanos, Math.min(idleNanos / timings.parkDivisor, timings.maxParkNanos));
    }

    /** Whether the thread had been idle for that long when it last idled. */
    public boolean hasIdledFor(Duration time) {
        return idleNanos >= time.toNanos();
    }
}
