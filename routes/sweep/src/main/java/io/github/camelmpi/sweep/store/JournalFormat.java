package io.github.camelmpi.sweep.store;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import io.github.camelmpi.journal.JournalType;
import io.github.camelmpi.sweep.space.SearchSpace;
import io.github.camelmpi.sweep.store.JournalEntry.Finished;
import io.github.camelmpi.sweep.store.JournalEntry.Header;
import io.github.camelmpi.sweep.store.JournalEntry.Reported;
import io.github.camelmpi.sweep.store.JournalEntry.Run;
import io.github.camelmpi.sweep.store.JournalEntry.Started;
import io.github.camelmpi.sweep.trial.Direction;
import io.github.camelmpi.sweep.trial.Trial;
import io.github.camelmpi.sweep.value.JsonValues;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Entries as lines of JSON. The field names are spelled out here, and not taken from the records, because stored
 * journals must outlive any renaming. A reader skips fields that it does not know, so adding one needs no new version.
 * The lines of formats 1 and 2 are alike; they differ in their {@linkplain LegacyChoices choices}.
 */
final class JournalFormat {

    static final int VERSION = 2;
    static final JournalType TYPE = new JournalType("sweep", VERSION);

    private static final ObjectMapper JSON = JsonValues.MAPPER;

    /** Makes a trial's result from its JSON, which begins at that index of its line. */
    interface ResultReader {
        Map<String, @Nullable Object> read(int from, byte[] json);
    }

    private JournalFormat() {}

    /** The entry's line. Its parameters are as the space has them written. */
    static byte[] encode(JournalEntry entry, SearchSpace space) throws IOException {
        return JSON.writeValueAsBytes(fields(entry, space));
    }

    private static ObjectNode fields(JournalEntry entry, SearchSpace space) {
        if (entry instanceof Header header) {
            ObjectNode line = JSON.<ObjectNode>valueToTree(TYPE.header(header.format()))
                    .put("direction", header.direction().label())
                    .putPOJO("space", header.space());
            return header.objectives().isEmpty() ? line : line.put("objectives", header.objectives());
        }
        ObjectNode line = JSON.createObjectNode();
        if (entry instanceof Run run) {
            return line.put("entry", "run")
                    .put("time", run.time().toString())
                    .put("objective", run.objective())
                    .put("solver", run.solver())
                    .put("seed", run.seed())
                    .put("host", run.host())
                    .put("pid", run.pid());
        }
        if (entry instanceof Started started) {
            line.put("entry", "started")
                    .put("trial", started.trial())
                    .putPOJO("parameters", space.asWritten(started.parameters()));
            return started.confirms() == null ? line : line.put("confirms", started.confirms());
        }
        if (entry instanceof Reported report) {
            return line.put("entry", "report")
                    .put("trial", report.trial())
                    .put("step", report.step())
                    .put("loss", report.loss());
        }
        Trial trial = ((Finished) entry).trial();
        line.put("entry", "finished")
                .put("trial", trial.number())
                .put("status", trial.status().label());
        if (!trial.failed()) {
            line.put("loss", trial.loss());
        } else {
            line.put("error", trial.error());
        }
        return line.putPOJO("parameters", space.asWritten(trial.parameters()))
                .putPOJO("result", trial.result())
                .put("rank", trial.rank())
                .put("start", trial.start().toString())
                .put("end", trial.end().toString());
    }

    /** The entry on a line; an IOException if that is damaged. */
    static JournalEntry decode(byte[] bytes, ResultReader results) throws IOException {
        JsonNode line = parse(bytes, results);
        try {
            return switch (line.required("entry").asText()) {
                case "sweep" ->
                    new Header(
                            line.required("format").asInt(),
                            JSON.convertValue(line.required("space"), new TypeReference<>() {}),
                            Direction.valueOf(constant(line, "direction")),
                            line.path("objectives").asText(""));
                case "run" ->
                    new Run(
                            Instant.parse(line.required("time").asText()),
                            line.required("objective").asText(),
                            line.required("solver").asText(),
                            line.required("seed").asLong(),
                            line.required("host").asText(),
                            line.required("pid").asLong());
                case "started" ->
                    new Started(
                            line.required("trial").asInt(),
                            map(line, "parameters"),
                            line.has("confirms") ? line.get("confirms").asInt() : null);
                case "report" ->
                    new Reported(
                            line.required("trial").asInt(),
                            line.required("step").asLong(),
                            line.required("loss").asDouble());
                case "finished" -> new Finished(trial(line));
                default -> throw new IOException("unknown entry " + line.get("entry"));
            };
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** A tree would round the parameters and hold every result, so those two are read apart. */
    private static JsonNode parse(byte[] bytes, ResultReader results) throws IOException {
        ObjectNode line = JSON.createObjectNode();
        try (JsonParser in = JSON.createParser(bytes)) {
            if (in.nextToken() != JsonToken.START_OBJECT) {
                throw new IOException("no entry");
            }
            while (in.nextValue() != JsonToken.END_OBJECT) {
                String name = in.currentName();
                if (in.isExpectedStartObjectToken() && name.equals("parameters")) {
                    line.putPOJO(name, JsonValues.parameters(in));
                } else if (in.isExpectedStartObjectToken() && name.equals("result")) {
                    int from = (int) in.currentTokenLocation().getByteOffset();
                    int to = (int) in.skipChildren().currentLocation().getByteOffset();
                    line.putPOJO(name, results.read(from, Arrays.copyOfRange(bytes, from, to)));
                } else {
                    line.set(name, JSON.readTree(in));
                }
            }
            if (in.nextToken() != null) {
                throw new IOException("more follows the entry");
            }
        }
        return line;
    }

    private static Trial trial(JsonNode line) {
        Trial.Status status = Trial.Status.valueOf(constant(line, "status"));
        return new Trial(
                line.required("trial").asInt(),
                map(line, "parameters"),
                status,
                status == Trial.Status.FAILED || status == Trial.Status.TIMEOUT
                        ? Double.NaN
                        : line.required("loss").asDouble(),
                map(line, "result"),
                line.path("error").asText(""),
                line.required("rank").asInt(),
                Instant.parse(line.required("start").asText()),
                Instant.parse(line.required("end").asText()));
    }

    private static String constant(JsonNode line, String field) {
        return line.required(field).asText().toUpperCase(Locale.ROOT);
    }

    @SuppressWarnings("unchecked") // parse puts nothing else into such a node
    private static Map<String, @Nullable Object> map(JsonNode line, String field) {
        if (!(line.required(field) instanceof POJONode node)) {
            throw new IllegalArgumentException(field + " is no object");
        }
        return (Map<String, @Nullable Object>) node.getPojo();
    }
}
