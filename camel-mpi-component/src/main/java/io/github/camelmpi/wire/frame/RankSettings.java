package io.github.camelmpi.wire.frame;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a rank needs of its world's configuration.
 *
 * @param tasks a class name for each task that the configuration declares
 * @param startTimeoutNanos the least time that a start hook gets when its task has a timeout
 */
public record RankSettings(
        Map<String, String> tasks,
        Map<String, String> properties,
        ProgramSettings programs,
        @Nullable String devices,
        long maxPayloadBytes,
        long heartbeatTimeoutNanos,
        long interruptTimeoutNanos,
        long collectiveTimeoutNanos,
        long startTimeoutNanos) {

    /** How often each side shows that it is alive. */
    public long heartbeatNanos() {
        return Math.min(1_000_000_000L, heartbeatTimeoutNanos / 5);
    }
}
