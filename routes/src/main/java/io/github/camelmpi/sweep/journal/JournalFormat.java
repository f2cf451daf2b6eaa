package io.github.camelmpi.sweep.journal;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.sweep.trial.Direction;
import io.github.camelmpi.sweep.trial.Trial;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;

/**
 * Entries as lines of JSON. The field names are spelled out here, and not taken from the records, because stored
 * journals must outlive any renaming. A reader skips fields that it does not know, so adding one needs no new version.
 */
final class JournalFormat {

    static final int VERSION = 1;

    /** What every journal begins with. */
    static final String OPENING = "{\"entry\":\"sweep\"";

    private static final ObjectMapper JSON = new ObjectMapper()
            .enable(DeserializationFeature.USE_LONG_FOR_INTS)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private JournalFormat() {}

    /** The entry's line, with its line feed. */
    static byte[] encode(Entry entry) throws IOException {
        byte[] json = JSON.writeValueAsBytes(fields(entry));
        byte[] line = Arrays.copyOf(json, json.length + 1);
        line[json.length] = '\n';
        return line;
    }

    private static ObjectNode fields(Entry entry) {
        ObjectNode line = JSON.createObjectNode();
        if (entry instanceof Entry.Header header) {
            return line.put("entry", "sweep")
                    .put("format", VERSION)
                    .put("direction", header.direction().label())
                    .putPOJO("space", header.space());
        }
        if (entry instanceof Entry.Run run) {
            return line.put("entry", "run")
                    .put("time", run.time().toString())
                    .put("objective", run.objective())
                    .put("solver", run.solver())
                    .put("seed", run.seed())
                    .put("host", run.host())
                    .put("pid", run.pid());
        }
        if (entry instanceof Entry.Started started) {
            return line.put("entry", "started")
                    .put("trial", started.trial())
                    .putPOJO("parameters", started.parameters());
        }
        Trial trial = ((Entry.Finished) entry).trial();
        line.put("entry", "finished")
                .put("trial", trial.number())
                .put("status", trial.status().label());
        if (trial.succeeded()) {
            line.put("loss", trial.loss());
        } else {
            line.put("error", trial.error());
        }
        return line.putPOJO("parameters", trial.parameters())
                .putPOJO("result", trial.result())
                .put("rank", trial.rank())
                .put("start", trial.start().toString())
                .put("end", trial.end().toString());
    }

    /**
     * The entry on a line.
     *
     * @throws IOException if the line is damaged
     * @throws InvalidInputException if it is the header of a newer format
     */
    static Entry decode(byte[] bytes) throws IOException {
        JsonNode line = JSON.readTree(bytes);
        try {
            return switch (line.required("entry").asText()) {
                case "sweep" -> header(line);
                case "run" ->
                    new Entry.Run(
                            Instant.parse(line.required("time").asText()),
                            line.required("objective").asText(),
                            line.required("solver").asText(),
                            line.required("seed").asLong(),
                            line.required("host").asText(),
                            line.required("pid").asLong());
                case "started" -> new Entry.Started(line.required("trial").asInt(), map(line, "parameters"));
                case "finished" -> new Entry.Finished(trial(line));
                default -> throw new IOException("unknown entry " + line.get("entry"));
            };
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private static Entry.Header header(JsonNode line) {
        int format = line.required("format").asInt();
        if (format > VERSION) {
            throw new InvalidInputException("it has format " + format + ", and this camel-mpi reads up to format "
                    + VERSION + "; resume it with the version that wrote it");
        }
        return new Entry.Header(
                JSON.convertValue(line.required("space"), new TypeReference<>() {}),
                Direction.valueOf(constant(line, "direction")));
    }

    private static Trial trial(JsonNode line) {
        Trial.Status status = Trial.Status.valueOf(constant(line, "status"));
        return new Trial(
                line.required("trial").asInt(),
                map(line, "parameters"),
                status,
                status == Trial.Status.OK ? line.required("loss").asDouble() : Double.NaN,
                map(line, "result"),
                line.path("error").asText(""),
                line.required("rank").asInt(),
                Instant.parse(line.required("start").asText()),
                Instant.parse(line.required("end").asText()));
    }

    private static String constant(JsonNode line, String field) {
        return line.required(field).asText().toUpperCase(Locale.ROOT);
    }

    private static Map<String, Object> map(JsonNode line, String field) {
        return JSON.convertValue(line.required(field), new TypeReference<>() {});
    }
}
