package io.github.camelmpi.sweep.trial;

import io.github.camelmpi.api.Internal;
import io.github.camelmpi.sweep.value.StoredResult;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One finished run of the objective.
 *
 * @param number its place in the order of starting, from 0
 * @param parameters what the objective was given: each a {@code Long}, {@code Double}, {@code String} or {@code Boolean},
 *     or whatever else was listed as a choice. An inactive parameter is absent.
 * @param status how it ended
 * @param loss the loss as the objective gave it, also when maximising. With named objectives it is the first, and
 *     for a pruned trial the last that it reported. NaN if it failed.
 * @param result the objective's other fields. If a sweep's results outgrow the heap, they are read from its journal when
 *     they are used, and hold what JSON does: lists, maps, {@code Long}s and {@code Double}s
 * @param error why it failed, or an empty string
 * @param rank where it ran, or -1 if that is not known
 * @param start when it started, by the host's clock
 * @param end when its outcome reached the host
 */
public record Trial(
        int number,
        Map<String, @Nullable Object> parameters,
        Status status,
        double loss,
        Map<String, @Nullable Object> result,
        String error,
        int rank,
        Instant start,
        Instant end) {

    /** How a trial ended. */
    public enum Status {
        /** It gave a finite loss. */
        OK,
        /** It threw, killed its rank, or gave something that is not a finite loss. */
        FAILED,
        TIMEOUT,
        /** A pruner stopped it. It is no failure, and never the best. */
        PRUNED,
        /** It gave a loss, but broke a constraint. It is no failure, and never the best. */
        INFEASIBLE;

        /** The word in {@code trials.csv}. */
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public Trial {
        parameters = Collections.unmodifiableMap(new LinkedHashMap<>(parameters));
        if (!(result instanceof StoredResult)) {
            result = result.isEmpty() ? Map.of() : Collections.unmodifiableMap(new LinkedHashMap<>(result));
        }
    }

    /** The folder of the trial with that number, relative to the sweep's. */
    public static String directory(int number) {
        return "trials/" + number;
    }

    public boolean succeeded() {
        return status == Status.OK;
    }

    /** Whether it failed or timed out. A pruned or infeasible trial has neither succeeded nor failed. */
    public boolean failed() {
        return status == Status.FAILED || status == Status.TIMEOUT;
    }

    /** The same trial, with another outcome. */
    @Internal
    public Trial with(Status newStatus, double newLoss, String newError) {
        return new Trial(number, parameters, newStatus, newLoss, result, newError, rank, start, end);
    }

    public Duration duration() {
        return Duration.between(start, end);
    }
}
