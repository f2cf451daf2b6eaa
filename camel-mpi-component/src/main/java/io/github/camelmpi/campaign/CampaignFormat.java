package io.github.camelmpi.campaign;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.github.camelmpi.api.DeadlineExceededException;
import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.OutcomeUnknownException;
import io.github.camelmpi.api.PayloadException;
import io.github.camelmpi.api.RankLostException;
import io.github.camelmpi.api.TaskFailedException;
import io.github.camelmpi.api.TaskTimeoutException;
import io.github.camelmpi.api.WorkCancelledException;
import io.github.camelmpi.journal.JournalType;
import io.github.camelmpi.support.json.JsonReader;
import io.github.camelmpi.support.json.JsonWriter;
import io.github.camelmpi.support.machine.Machine;
import io.github.camelmpi.wire.MalformedDataException;
import io.github.camelmpi.wire.Slice;
import io.github.camelmpi.wire.payload.Headers;
import io.github.camelmpi.wire.payload.Payloads;
import io.github.camelmpi.world.Outcome;
import io.github.camelmpi.world.TaskDescription;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A campaign's journal as lines of JSON. A reader skips fields that it does not know, so adding one needs no new version.
 * A result that is JSON text stands as it is. Any other is a payload in Base64, so that it comes back with its types.
 */
final class CampaignFormat {
    static final JournalType TYPE = new JournalType("campaign", 1);

    private static final JsonWriter WRITER = new JsonWriter(Object::toString);
    private static final byte[] RUN = "{\"entry\":\"run\"".getBytes(StandardCharsets.UTF_8);

    /** The failures that keep their class, by the word for each. A subclass comes before its parent. */
    private static final List<Kind> KINDS = List.of(
            new Kind("deadline", DeadlineExceededException.class, DeadlineExceededException::new),
            new Kind("timeout", TaskTimeoutException.class, TaskTimeoutException::new),
            new Kind("unknown", OutcomeUnknownException.class, OutcomeUnknownException::new),
            new Kind("lost", RankLostException.class, RankLostException::new),
            new Kind("cancelled", WorkCancelledException.class, WorkCancelledException::new),
            new Kind("payload", PayloadException.class, PayloadException::new),
            new Kind("other", MpiException.class, MpiException::new));

    private record Kind(String word, Class<?> type, Function<String, MpiException> make) {}

    /** One line's fields: text, whole numbers, booleans, and the bytes of the input and the result. */
    record Line(Map<String, Object> fields) {
        String text(String name) throws IOException {
            return get(name, String.class);
        }

        long number(String name) throws IOException {
            return get(name, Long.class);
        }

        boolean is(String name) {
            return Boolean.TRUE.equals(fields.get(name));
        }

        <T> T get(String name, Class<T> type) throws IOException {
            Object value = fields.get(name);
            if (!type.isInstance(value)) {
                throw new IOException("a line of the journal has no " + name);
            }
            return type.cast(value);
        }
    }

    private CampaignFormat() {}

    static byte[] header() {
        return WRITER.of(TYPE.header(TYPE.newestFormat()));
    }

    static byte[] run(TaskDescription task) {
        Map<String, Object> line = new LinkedHashMap<>();
        line.put("entry", "run");
        line.put("time", Instant.now());
        line.put("task", task.title());
        line.put("host", Machine.name());
        line.put("pid", ProcessHandle.current().pid());
        return WRITER.of(line);
    }

    static boolean isRun(byte[] line) {
        return Arrays.equals(line, 0, Math.min(line.length, RUN.length), RUN, 0, RUN.length);
    }

    static byte[] encode(FinishedTask finished, TaskDescription task) {
        Outcome outcome = finished.outcome();
        Map<String, Object> line = new LinkedHashMap<>();
        line.put("entry", "finished");
        line.put("key", finished.key());
        line.put("status", outcome.status().label());
        line.put("run", finished.run());
        line.put("index", outcome.index());
        line.put("rank", outcome.rank());
        line.put("host", outcome.host());
        line.put("attempt", outcome.attempt());
        line.put("duration_ns", outcome.durationNanos());
        line.put("end_us", ChronoUnit.MICROS.between(Instant.EPOCH, finished.end()));
        line.put("input", new JsonWriter.Literal(new String(finished.input(), StandardCharsets.UTF_8)));
        if (finished.rerun()) {
            line.put("rerun", true);
        }
        if (outcome instanceof Outcome.Success success) {
            putResult(success, task, line);
        } else if (outcome instanceof Outcome.Failure failure) {
            putError(failure, task, line);
        }
        return WRITER.of(line);
    }

    private static void putResult(Outcome.Success success, TaskDescription task, Map<String, Object> line) {
        if (task.jsonText() && success.value() instanceof String json) {
            line.put("result", new JsonWriter.Literal(json));
        } else {
            line.put("payload", Base64.getEncoder().encodeToString(Payloads.encode(success.value())));
        }
        if (!success.headers().isEmpty()) {
            line.put("headers", Base64.getEncoder().encodeToString(Payloads.encode(success.headers())));
        }
    }

    private static void putError(Outcome.Failure failure, TaskDescription task, Map<String, Object> line) {
        line.put("error", failure.reason());
        if (failure.error() instanceof TaskFailedException failed) {
            line.put("thrown", failed.remote().type());
            line.put("invalid_input", failed.remote().invalidInput());
            if (!failed.remote().message().equals(failure.reason())) {
                line.put("message", failed.remote().message());
            }
            if (task.commandLine() == null) {
                line.put("trace", failed.remote().trace());
            }
        } else {
            line.put(
                    "kind",
                    KINDS.stream()
                            .filter(kind -> kind.type().isInstance(failure.error()))
                            .findFirst()
                            .orElseThrow()
                            .word());
        }
    }

    /** @throws IOException if the line is damaged */
    static Line parse(byte[] bytes) throws IOException {
        Map<String, Object> fields = new HashMap<>(32);
        try (JsonParser in = JsonReader.parser(bytes)) {
            if (in.nextToken() != JsonToken.START_OBJECT) {
                throw new IOException("a line of the journal holds no entry");
            }
            for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
                JsonToken value = in.nextToken();
                if (name.equals("input") || name.equals("result") || value.isStructStart()) {
                    int from = (int) in.currentTokenLocation().getByteOffset();
                    in.skipChildren().finishToken();
                    fields.put(name, Arrays.copyOfRange(bytes, from, (int)
                            in.currentLocation().getByteOffset()));
                } else if (value.isBoolean()) {
                    fields.put(name, in.getBooleanValue());
                } else {
                    fields.put(
                            name, value == JsonToken.VALUE_NUMBER_INT ? Long.valueOf(in.getLongValue()) : in.getText());
                }
            }
            if (in.nextToken() != null) {
                throw new IOException("more follows an entry of the journal");
            }
        }
        return new Line(fields);
    }

    static FinishedTask decode(byte[] bytes, String task) throws IOException {
        Line line = parse(bytes);
        long index = line.number("index");
        int rank = (int) line.number("rank");
        String host = line.text("host");
        int attempt = (int) line.number("attempt");
        long nanos = line.number("duration_ns");
        try {
            Outcome outcome = line.text("status").equals(Outcome.Status.OK.label())
                    ? new Outcome.Success(
                            index, rank, host, attempt, nanos, result(line), Headers.decode(payload(line, "headers")))
                    : new Outcome.Failure(index, rank, host, attempt, nanos, error(line, task, rank, host));
            return new FinishedTask(
                    line.text("key"),
                    (int) line.number("run"),
                    line.get("input", byte[].class),
                    outcome,
                    Instant.EPOCH.plus(line.number("end_us"), ChronoUnit.MICROS),
                    line.is("rerun"));
        } catch (IllegalArgumentException | MalformedDataException e) {
            throw new IOException("a result in the journal is damaged", e);
        }
    }

    private static @Nullable Object result(Line line) {
        return line.fields().get("result") instanceof byte[] json
                ? new String(json, StandardCharsets.UTF_8)
                : Payloads.decode(payload(line, "payload"));
    }

    private static Slice payload(Line line, String name) {
        return line.fields().get(name) instanceof String text
                ? Slice.of(Base64.getDecoder().decode(text))
                : Slice.EMPTY;
    }

    private static MpiException error(Line line, String task, int rank, String host) throws IOException {
        String error = line.text("error");
        if (line.fields().get("thrown") instanceof String type) {
            String message = (String) line.fields().getOrDefault("message", error);
            return new TaskFailedException(
                    task,
                    rank,
                    host,
                    new TaskFailedException.Remote(
                            type,
                            message,
                            (String) line.fields().getOrDefault("trace", error),
                            line.is("invalid_input")));
        }
        String word = line.text("kind");
        return KINDS.stream()
                .filter(kind -> kind.word().equals(word))
                .findFirst()
                .map(kind -> kind.make().apply(error))
                .orElseGet(() -> new MpiException(error));
    }
}
