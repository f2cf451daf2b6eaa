package io.github.camelmpi.component;

import org.jspecify.annotations.Nullable;

/**
 * The body at a {@code progressEndpoint}: what a running task has told {@code TaskContext.progress}.
 *
 * @param exchangeId that of the exchange whose work it is
 * @param key that exchange's header {@code CamelMpiKey}
 * @param index the element's place among those that a scatter runs, else 0
 */
public record TaskProgress(
        String task, String exchangeId, @Nullable String key, long index, int rank, long done, long total) {}
