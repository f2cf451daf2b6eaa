package io.github.camelmpi.pipeline.status;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.journal.Journal;
import io.github.camelmpi.status.FolderStatus;
import io.github.camelmpi.support.ErrorTally;
import io.github.camelmpi.support.folder.FolderLock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The status of any folder of work: a campaign's, a sweep's, one run of a pipeline, or the folder of its runs. */
public final class RunsStatus {
    private static final String MANIFEST = "manifest.json";
    /** The name of a run's folder. */
    public static final Pattern RUN = Pattern.compile("\\d{1,18}-\\d{8}T\\d{6}Z");

    private static final ObjectMapper JSON = new ObjectMapper();

    private RunsStatus() {}

    /**
     * For a folder of runs, that of the run that is live or else the newest, with a list of them all.
     *
     * @throws InvalidInputException if it is none of these
     */
    public static ObjectNode read(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            throw new InvalidInputException(folder + (Files.exists(folder) ? " is not a folder" : " does not exist"));
        }
        if (Files.exists(folder.resolve(MANIFEST))) {
            Path run = folder.toRealPath();
            Path runs = run.resolveSibling("");
            return ofRun(run, liveRun(runs, runsIn(runs)).equals(Optional.of(run)));
        }
        if (Files.exists(folder.resolve(Journal.FILE))) {
            return FolderStatus.read(folder, FolderLock.isHeld(folder));
        }
        List<Path> runs = runsIn(folder);
        if (runs.isEmpty()) {
            throw new InvalidInputException(folder + " holds no campaign, sweep or pipeline's runs");
        }
        Optional<Path> live = liveRun(folder, runs);
        ObjectNode status = ofRun(live.orElse(runs.get(runs.size() - 1)), live.isPresent());
        ArrayNode list = status.putArray("runs");
        for (Path run : runs) {
            list.add(summary(run, live.equals(Optional.of(run))));
        }
        return status;
    }

    /** Oldest first. */
    private static List<Path> runsIn(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> RUN.matcher(name(entry)).matches() && Files.exists(entry.resolve(MANIFEST)))
                    .sorted(Comparator.comparingLong(
                            run -> Long.parseLong(name(run).split("-", 2)[0])))
                    .toList();
        }
    }

    /** A killed run's manifest still says that it runs, so of several such the one that was written last does. */
    private static Optional<Path> liveRun(Path folder, List<Path> runs) throws IOException {
        if (!FolderLock.isHeld(folder)) {
            return Optional.empty();
        }
        return runs.stream()
                .filter(run -> manifest(run).path("outcome").asText().equals("running"))
                .max(Comparator.comparingLong(
                        run -> run.resolve(MANIFEST).toFile().lastModified()));
    }

    private static ObjectNode ofRun(Path run, boolean live) throws IOException {
        ObjectNode summary = summary(run, live);
        ObjectNode status = FolderStatus.read(run, live).put("kind", "pipeline").put("run", name(run));
        if (!live) {
            status.set("state", summary.get("state"));
        }
        if (summary.hasNonNull("error") && status.path("errors").isEmpty()) {
            status.putArray("errors")
                    .addObject()
                    .put("count", 1)
                    .put("message", ErrorTally.headline(summary.get("error").asText()));
        }
        return status;
    }

    private static ObjectNode summary(Path run, boolean live) {
        JsonNode manifest = manifest(run);
        String outcome = manifest.path("outcome").asText("unreadable");
        ObjectNode summary = JSON.createObjectNode()
                .put("run", name(run))
                .put("state", outcome.equals("running") && !live ? "killed" : outcome);
        Stream.of("started", "ended", "error").forEach(field -> summary.set(field, manifest.get(field)));
        return summary;
    }

    private static JsonNode manifest(Path run) {
        try {
            return JSON.readTree(run.resolve(MANIFEST).toFile());
        } catch (IOException damaged) {
            return JSON.createObjectNode();
        }
    }

    private static String name(Path run) {
        return String.valueOf(run.getFileName());
    }
}
