package io.github.camelmpi.pipeline;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.camelmpi.api.WriteResult;
import io.github.camelmpi.pipeline.checksum.StageFiles;
import io.github.camelmpi.support.folder.AtomicFile;
import io.github.camelmpi.support.json.JsonWriter;
import io.github.camelmpi.sweep.SweepResult;
import io.github.camelmpi.sweep.report.ReportFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** A run's {@code manifest.json}. It stays a tree, so that rewriting it keeps fields that a later version added. */
record Manifest(Path folder, ObjectNode fields) {

    static final String FILE = "manifest.json";

    private static final int FORMAT = 1;
    private static final ObjectMapper JSON = new ObjectMapper();

    enum Outcome {
        /** It runs now, or its host was killed. */
        RUNNING,
        INTERRUPTED,
        /** It was cut short, and its inputs changed before it could resume. */
        ABANDONED,
        FAILED,
        SUCCEEDED;

        String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static Manifest create(Path folder, RunSpec spec) {
        ObjectNode fields = JSON.createObjectNode()
                .put("format", FORMAT)
                .put("run", folder.getFileName().toString())
                .put("pipeline", spec.template().id())
                .put("outcome", Outcome.RUNNING.label())
                .put("started", Instant.now().toString());
        return new Manifest(folder, fields.setAll(fieldsOf(spec)));
    }

    private static ObjectNode fieldsOf(RunSpec spec) {
        ObjectNode fields = JSON.createObjectNode();
        ObjectNode inputs = fields.putObject("inputs");
        spec.inputs()
                .forEach((role, input) ->
                        inputs.putObject(role).put("path", input.location()).put("sha256", input.sha256()));
        fields.set("referenced", JSON.valueToTree(spec.referenced()));
        return fields.set("configuration", JSON.valueToTree(spec.configuration()));
    }

    /** The manifest in a folder, unless it has none that this version understands. Such a run is left alone. */
    static Optional<Manifest> read(Path folder) throws IOException {
        Path file = folder.resolve(FILE);
        try {
            return Files.exists(file)
                            && JSON.readTree(file.toFile()) instanceof ObjectNode fields
                            && fields.path("format").asInt() == FORMAT
                    ? Optional.of(new Manifest(folder, fields))
                    : Optional.empty();
        } catch (JsonProcessingException damaged) {
            return Optional.empty();
        }
    }

    /** Whether it is a run of that pipeline that was cut short. Ask while no run is under way. */
    boolean isUnfinished(String pipeline) {
        String outcome = fields.path("outcome").asText();
        return fields.path("pipeline").asText().equals(pipeline)
                && (outcome.equals(Outcome.RUNNING.label()) || outcome.equals(Outcome.INTERRUPTED.label()));
    }

    boolean matches(RunSpec spec) {
        return fieldsOf(spec).properties().stream()
                .allMatch(field -> field.getValue().equals(fields.get(field.getKey())));
    }

    /** Whether it read the same files, whatever they held then. */
    boolean readsTheFilesOf(RunSpec spec) {
        JsonNode inputs = fields.path("inputs");
        return spec.inputs().entrySet().stream()
                .allMatch(input -> input.getValue()
                        .location()
                        .equals(inputs.path(input.getKey()).path("path").asText()));
    }

    /** Records the first attempt, or another. */
    void begin(String camelVersion) throws IOException {
        fields.put("outcome", Outcome.RUNNING.label())
                .put("attempts", fields.path("attempts").asInt() + 1)
                .remove(List.of("ended", "error"));
        String version = Manifest.class.getPackage().getImplementationVersion();
        fields.putObject("versions")
                .put("camel-mpi", Objects.requireNonNullElse(version, "unpackaged"))
                .put("camel", camelVersion)
                .put("java", Runtime.version().toString());
        save();
    }

    /** Records what the run has to work on; ranks that are threads have no MPI. */
    void ranks(int ranks, Optional<String> mpi) throws IOException {
        fields.put("ranks", ranks);
        mpi.ifPresent(version -> fields.withObjectProperty("versions").put("mpi", version));
        save();
    }

    Optional<Long> seed() {
        return Optional.ofNullable(fields.get("seed")).map(JsonNode::asLong);
    }

    void seed(long seed) throws IOException {
        fields.put("seed", seed);
        save();
    }

    /** Does a stage's work and adds to its time, so that a resumed run counts all its attempts. */
    <T> T timed(String stage, Callable<T> work) throws Exception {
        long began = System.nanoTime();
        try {
            return work.call();
        } finally {
            spent(stage, Duration.ofNanos(System.nanoTime() - began));
        }
    }

    void spent(String stage, Duration time) {
        ObjectNode timings = fields.withObjectProperty("timings_ms");
        timings.put(stage, timings.path(stage).asLong() + time.toMillis());
    }

    void swept(SweepResult sweep) throws IOException {
        fields.putObject("sweep")
                .put("solver", sweep.solver())
                .put("trials", sweep.trials().size())
                .set("best", JSON.readTree(ReportFiles.bestJson(sweep.best())));
        save();
    }

    void exported(WriteResult weights, boolean onCluster) {
        ObjectNode export = fields.putObject("export")
                .put("file", weights.path().getFileName().toString())
                .put("bytes", weights.bytes());
        if (onCluster) {
            export.put("on_cluster", weights.path().toString());
        }
    }

    void forgetStages() {
        fields.remove("stages");
    }

    void staged(String name, Outcome outcome, @Nullable Object result, List<StageFiles.Entry> written)
            throws IOException {
        ObjectNode stage =
                fields.withArrayProperty("stages").addObject().put("name", name).put("outcome", outcome.label());
        stage.set(
                "result",
                JSON.reader()
                        .with(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                        .readTree(new JsonWriter(Object::toString).of(result)));
        ArrayNode files = stage.putArray("files");
        written.forEach(file -> files.addObject()
                .put("path", file.path())
                .put("bytes", file.bytes())
                .put("sha256", file.sha256()));
        save();
    }

    void end(Outcome outcome, @Nullable String error) throws IOException {
        fields.put("outcome", outcome.label()).put("ended", Instant.now().toString());
        if (error != null) {
            fields.put("error", error);
        }
        save();
    }

    private void save() throws IOException {
        String text = JSON.writerWithDefaultPrettyPrinter().writeValueAsString(fields);
        AtomicFile.write(folder.resolve(FILE), out -> out.write(text + "\n"));
    }
}
