package io.github.camelmpi.status;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.journal.Journal;
import io.github.camelmpi.journal.JournalLines;
import io.github.camelmpi.support.ErrorTally;
import io.github.camelmpi.support.json.JsonReader;
import io.github.camelmpi.world.StatusSnapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads how the work in a folder stands, without changing or locking anything there. */
public final class FolderStatus {
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private static final Set<String> COUNTED = Set.of("entry", "status", "error", "key", "trial");
    private static final Set<String> NO_FAILURES = Set.of("ok", "pruned", "infeasible");

    private FolderStatus() {}

    /**
     * The fields of its {@code status.json}. After a kill, or where there is no such file, the journal fills them in.
     *
     * @param live whether somebody is at work there
     */
    public static ObjectNode read(Path folder, boolean live) throws IOException {
        Path file = folder.resolve(StatusFile.NAME);
        boolean written = Files.exists(file);
        ObjectNode status = written
                ? parse(file)
                : JSON.valueToTree(
                        new StatusSnapshot("ended", 0, 0, 0, 0, 0, null, List.of(), List.of(), List.of()).toMap());
        boolean wasLive = status.path("live").asBoolean();
        if (!written || (wasLive && !live)) {
            addJournal(folder.resolve(Journal.FILE), status);
        }
        if (wasLive && !live) {
            status.put("state", "killed").put("rate", 0.0).putNull("time_left_s");
            status.putArray("ranks");
            status.putArray("jobs");
        } else if (live && !wasLive) {
            status.put("state", "running");
        }
        status.put("live", live).remove(List.of("format", "journal_bytes"));
        return status;
    }

    private static ObjectNode parse(Path file) throws IOException {
        try {
            if (JSON.readTree(Files.readAllBytes(file)) instanceof ObjectNode status
                    && status.path("format").asInt() == StatusFile.FORMAT) {
                return status;
            }
            throw new InvalidInputException(file + " has a format that this camel-mpi cannot read");
        } catch (JsonProcessingException e) {
            throw new InvalidInputException(file + " is damaged; delete it, and the journal is read instead", e);
        }
    }

    /** Counts the tasks that finished after the status was written. Sweeps and campaigns journal those alike. */
    private static void addJournal(Path journal, ObjectNode status) throws IOException {
        ErrorTally errors = new ErrorTally();
        status.path("errors")
                .forEach(error -> errors.add(
                        error.path("message").asText(), error.path("count").asLong()));
        long done = 0;
        // By task, since a later line replaces a failure.
        Map<String, String> failures = new LinkedHashMap<>();
        if (Files.exists(journal)) {
            try (JournalLines lines = new JournalLines(journal)) {
                long offset = status.path("journal_bytes").asLong();
                for (byte[] line = lines.at(offset); line.length > 0; offset += line.length, line = lines.at(offset)) {
                    JsonNode entry = parse(line);
                    String task =
                            entry.path("key").asText() + entry.path("trial").asText();
                    if (offset == 0) {
                        status.put("kind", entry.path("entry").asText());
                    } else if (NO_FAILURES.contains(entry.path("status").asText())) {
                        done++;
                        failures.remove(task);
                    } else if (entry.has("status")) {
                        failures.put(
                                task, ErrorTally.headline(entry.path("error").asText()));
                    }
                }
            }
        }
        long failed = failures.size();
        failures.values().forEach(errors::add);
        long unfinished =
                status.path("running").asLong() + status.path("queued").asLong() - done - failed;
        status.put("done", status.path("done").asLong() + done)
                .put("failed", status.path("failed").asLong() + failed)
                .put("running", 0)
                .put("queued", Math.max(0, unfinished));
        ArrayNode commonest = status.putArray("errors");
        errors.commonest()
                .forEach(error ->
                        commonest.addObject().put("count", error.count()).put("message", error.headline()));
    }

    /** Only the fields that are counted, since a result may be of any size. */
    private static JsonNode parse(byte[] line) throws IOException {
        ObjectNode entry = JSON.createObjectNode();
        try (JsonParser in = JsonReader.parser(line)) {
            in.nextToken();
            for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
                if (in.nextToken() != null && in.currentToken().isScalarValue() && COUNTED.contains(name)) {
                    entry.put(name, in.getText());
                }
                in.skipChildren();
            }
            return entry;
        } catch (JsonProcessingException damaged) {
            return JSON.createObjectNode();
        }
    }
}
