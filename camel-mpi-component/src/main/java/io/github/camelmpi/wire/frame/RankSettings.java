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
        @Nullable String taskRoutes,
        ProgramSettings programs,
        @Nullable String devices,
        long maxPayloadBytes,
        long heartbeatTimeoutNanos,
        long interruptTimeoutNanos,
        long collectiveTimeoutNanos,
        long startTimeoutNanos) {

    /** A {@code TaskProvider} of our own, which is given the settings before it is asked for its tasks. */
    public interface Aware {
        void setRankSettings(RankSettings settings);
    }

    /** How often each side shows that it is alive. */
    public long heartbeatNanos() {
        return Math.min(1_000_000_000L, heartbeatTimeoutNanos / 5);
    }
}
