package io.github.camelmpi.world.supervise;

import io.github.camelmpi.world.launch.Reservation.Cause;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** When machines may next be asked for after a failure, and when to stop asking. */
final class Backoff {

    /** How long a broken world fails work at once, before work may try a launch again. */
    static final Duration BROKEN = Duration.ofSeconds(10);

    private static final Duration FIRST_ABSENCE = Duration.ofMinutes(1);
    private static final int MOST_DOUBLINGS = 5;
    private static final int MOST_FAILURES = 5;
    private static final int MOST_FAILED_JOBS = 3;
    private static final Duration AFTER_BATCH_FAILURES = Duration.ofMinutes(5);
    private static final Duration AFTER_UNREACHABLE = Duration.ofSeconds(30);

    private int failures;
    private int failedJobs;
    private long notBefore = System.nanoTime();
    private boolean givenUp;
    private @Nullable String problem;

    boolean isDue() {
        return System.nanoTime() - notBefore >= 0;
    }

    /** Whether work should no longer count on it. Work may still cause one more try each time that one is due. */
    boolean hasGivenUp() {
        return givenUp;
    }

    @Nullable
    String problem() {
        return problem;
    }

    /** Notes that a request to a batch system has failed, and returns the time until the next. */
    Duration afterBatchFailure(Cause cause, String why) {
        failures++;
        problem = why;
        if (cause == Cause.UNREACHABLE) {
            givenUp = true;
            return pause(AFTER_UNREACHABLE);
        }
        failedJobs += cause == Cause.REJECTED ? 0 : 1;
        givenUp |= failures >= MOST_FAILURES || failedJobs >= MOST_FAILED_JOBS;
        return pause(givenUp ? AFTER_BATCH_FAILURES : Duration.ofSeconds(1L << (failures - 1)));
    }

    /** Notes that fixed machines have failed, and returns how long they are left out. */
    Duration leaveOut(String why) {
        problem = why;
        givenUp = true;
        return pause(FIRST_ABSENCE.multipliedBy(1L << Math.min(failures++, MOST_DOUBLINGS)));
    }

    /** Makes the next try due after at most this long. */
    void hasten(Duration time) {
        if (notBefore - System.nanoTime() > time.toNanos()) {
            pause(time);
        }
    }

    Duration pause(Duration time) {
        notBefore = System.nanoTime() + time.toNanos();
        return time;
    }

    /** A job that was asked for since the last failure is ready. */
    void recovered() {
        givenUp = false;
        problem = null;
    }

    /** Such a job has finished a task. */
    void forget() {
        failures = 0;
        failedJobs = 0;
    }
}
