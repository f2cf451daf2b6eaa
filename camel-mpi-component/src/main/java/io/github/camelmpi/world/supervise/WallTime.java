package io.github.camelmpi.world.supervise;

/** When a job's machines are taken away, and so when it must drain and ask for a successor. */
record WallTime(long endsAt, long lifetimeNanos, long queuedNanos) {

    private static final long LONGEST_DRAIN_NANOS = 300_000_000_000L;

    /** What a successor needs beyond its time in the queue. */
    private static final long LAUNCH_NANOS = 10_000_000_000L;

    long nanosLeft() {
        return endsAt - System.nanoTime();
    }

    /** In the last tenth, or the last five minutes, no task starts. */
    boolean isTimeToDrain() {
        return nanosLeft() < drainNanos();
    }

    /** The successor is expected to wait as long as this job did. */
    boolean isTimeForSuccessor() {
        return nanosLeft() < Math.min(lifetimeNanos / 2, drainNanos() + queuedNanos + LAUNCH_NANOS);
    }

    private long drainNanos() {
        return Math.min(lifetimeNanos / 10, LONGEST_DRAIN_NANOS);
    }
}
