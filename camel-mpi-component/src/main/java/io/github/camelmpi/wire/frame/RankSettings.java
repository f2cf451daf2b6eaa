package io.github.camelmpi.wire.frame;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a rank needs of its world's configuration.
 *
 * @param tasks a class name for each task that the configuration declares
 * @param routeFiles the content of those of {@code taskRoutes} that are the host's files, as the world first saw them
 * @param linkMayPause whether the link is relayed and can be resumed, so that the host's silence means nothing
 * @param startTimeoutNanos the least time that a start hook gets when its task has a timeout
 */
public record RankSettings(
        Map<String, String> tasks,
        Map<String, String> properties,
        @Nullable String taskRoutes,
        List<RouteFile> routeFiles,
        boolean linkMayPause,
        ProgramSettings programs,
        @Nullable String devices,
        long maxPayloadBytes,
        long heartbeatTimeoutNanos,
        long interruptTimeoutNanos,
        long collectiveTimeoutNanos,
        long startTimeoutNanos) {

    /** @param source as {@code taskRoutes} spells it */
    public record RouteFile(String source, String path, byte[] content) {}

    /** A {@code TaskProvider} of our own, which is given the settings before it is asked for its tasks. */
    public interface Aware {
        void setRankSettings(RankSettings settings);
    }

    /** How often each side shows that it is alive. */
    public long heartbeatNanos() {
        return Math.min(1_000_000_000L, heartbeatTimeoutNanos / 5);
    }
}
