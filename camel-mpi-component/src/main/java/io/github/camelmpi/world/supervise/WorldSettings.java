package io.github.camelmpi.world.supervise;

import io.github.camelmpi.wire.frame.RankSettings;
import java.time.Duration;

/** A world's configuration, checked and frozen. */
public record WorldSettings(
        RankSettings ranks,
        int maxInFlight,
        int retries,
        int maxRestarts,
        long launchTimeoutNanos,
        long idleTimeoutNanos,
        long queueTimeoutNanos,
        boolean waitsWhenUnavailable) {

    /** Far beyond any job, and far from overflowing when doubled. */
    private static final Duration LONGEST_TIME = Duration.ofDays(36_500);

    public static long nanos(Duration time) {
        return (time.compareTo(LONGEST_TIME) > 0 ? LONGEST_TIME : time).toNanos();
    }
}
