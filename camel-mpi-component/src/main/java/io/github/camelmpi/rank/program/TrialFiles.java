package io.github.camelmpi.rank.program;

import io.github.camelmpi.support.json.JsonWriter;
import io.github.camelmpi.support.program.TrialVariables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** The two files by which a persistent program learns of its trial, since its environment cannot change. */
record TrialFiles(Path description, Path stop) {

    /** For the program's environment. */
    Map<String, String> variables() {
        return Map.of("CAMEL_MPI_TRIAL_FILE", description.toString(), "CAMEL_MPI_STOP", stop.toString());
    }

    /** Describes a trial that is about to be given to the program. */
    void begin(Map<String, String> variables) throws IOException {
        Map<String, Object> fields = new TreeMap<>(variables);
        Stream.of(TrialVariables.NUMBER, TrialVariables.SEED)
                .forEach(name ->
                        fields.computeIfPresent(name, (same, digits) -> new JsonWriter.Literal((String) digits)));
        Files.write(description, JsonBinding.WRITER.of(fields));
    }

    void askToStop() {
        try {
            Files.write(stop, new byte[0]);
        } catch (IOException e) {
            LoggerFactory.getLogger(TrialFiles.class).warn("Cannot tell the program to stop: {}", e.toString());
        }
    }

    void end() throws IOException {
        Files.deleteIfExists(stop);
        Files.deleteIfExists(description);
    }
}
