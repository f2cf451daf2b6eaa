package io.github.camelmpi.rank.log;

import io.github.camelmpi.wire.frame.Assignment;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.helpers.BasicMDCAdapter;

/**
 * The MDC of a rank's JVM. That runs one task at a time, so what names the task holds for all its threads. Its entries
 * are made only when they are read.
 */
final class RankMdc extends BasicMDCAdapter {

    private final AtomicReference<@Nullable Assignment> running = new AtomicReference<>();

    void setRunning(@Nullable Assignment task) {
        running.setRelease(task);
    }

    @Override
    public @Nullable String get(String key) {
        return getCopyOfContextMap().get(key);
    }

    @Override
    public Map<String, String> getCopyOfContextMap() {
        Map<String, String> all = new HashMap<>(Objects.requireNonNullElse(super.getCopyOfContextMap(), Map.of()));
        all.values().removeIf(Objects::isNull);
        all.putAll(TaskLogContext.entries(running.get()));
        return all;
    }
}
