package io.github.camelmpi.sweep;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.github.camelmpi.api.RankLostException;
import io.github.camelmpi.api.TaskFailedException;
import io.github.camelmpi.api.TaskTimeoutException;
import io.github.camelmpi.sweep.goal.Goals;
import io.github.camelmpi.sweep.trial.Curve;
import io.github.camelmpi.sweep.trial.Trial;
import io.github.camelmpi.sweep.value.JsonValues;
import io.github.camelmpi.world.Outcome;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A trial's outcome as it reached the host, and what it means for the sweep. */
record TrialOutcome(TrialPlanner.Candidate candidate, Instant submitted, Instant arrived, Outcome outcome)
        implements TrialEvent {

    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();
    private static final int LONGEST_EXCERPT = 200;

    /** Whether the failure could be the work of a signal that is about to stop the host as well. */
    boolean mayFollowFromSignal() {
        return outcome instanceof Outcome.Failure failure
                && (failure.error() instanceof RankLostException
                        || (failure.error() instanceof TaskFailedException failed && failed.stoppedBySignal()));
    }

    /** @param curve its reports, whose last loss stands in for a result of null */
    Trial trial(Goals goals, @Nullable Curve curve) {
        if (outcome instanceof Outcome.Failure failure) {
            Trial.Status status =
                    failure.error() instanceof TaskTimeoutException ? Trial.Status.TIMEOUT : Trial.Status.FAILED;
            return trial(status, Double.NaN, Map.of(), failure.reason());
        }
        Object value = outcome.get() == null && curve != null ? (Object) curve.lastLoss() : parsed(outcome.get());
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        Object loss = value;
        if (value instanceof Map<?, ?> map) {
            map.forEach((key, field) -> fields.put(String.valueOf(key), field));
            loss = parsed(goals.objectives().isEmpty() ? fields.remove(Goals.LOSS) : fields.get(goals.lossField()));
        }
        if (!goals.lossField().equals(Goals.LOSS) && !(value instanceof Map && loss instanceof Number)) {
            String error = value instanceof Map
                    ? Goals.defect(goals.lossField(), fields)
                    : "the result is " + excerpt(value) + ", expected an object with the fields "
                            + String.join(", ", goals.objectives().keySet());
            return trial(Trial.Status.FAILED, Double.NaN, fields, error);
        }
        if (!(loss instanceof Number number)) {
            String error = "the result is " + excerpt(value) + ", expected a number or {\"loss\": number, ...}";
            return trial(Trial.Status.FAILED, Double.NaN, fields, error);
        }
        return Double.isFinite(number.doubleValue())
                ? trial(Trial.Status.OK, number.doubleValue(), fields, "")
                : trial(Trial.Status.FAILED, Double.NaN, fields, "the loss is " + number);
    }

    private Trial trial(Trial.Status status, double loss, Map<String, @Nullable Object> fields, String error) {
        // The ranks' clocks may differ from ours, so only the length of the run is taken from them.
        Instant start = arrived.minusNanos(outcome.durationNanos());
        return new Trial(
                candidate.number(),
                candidate.point().values(),
                status,
                loss,
                fields,
                error,
                outcome.rank(),
                start.isBefore(submitted) && !arrived.isBefore(submitted) ? submitted : start,
                arrived);
    }

    /** A route often answers with text, which counts if it is JSON. */
    private static @Nullable Object parsed(@Nullable Object value) {
        try {
            return value instanceof String text ? JSON.readValue(text, Object.class) : value;
        } catch (JsonProcessingException ordinaryText) {
            return value;
        }
    }

    private static String excerpt(@Nullable Object value) {
        String text = JsonValues.text(value);
        return text.length() <= LONGEST_EXCERPT ? text : text.substring(0, LONGEST_EXCERPT) + "...";
    }
}
