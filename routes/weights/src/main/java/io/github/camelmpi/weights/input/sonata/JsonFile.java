package io.github.camelmpi.weights.input.sonata;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.github.camelmpi.weights.input.text.InputFile;
import io.github.camelmpi.weights.input.text.InputMessages;
import java.nio.file.Path;

/** Reads one of a circuit's JSON files. */
final class JsonFile {

    private static final int MAX_BYTES = 256 << 20;
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private JsonFile() {}

    static JsonNode object(Path file) {
        try {
            JsonNode root =
                    JSON.readTree(InputFile.text(file, MAX_BYTES, file + " is larger than the limit of 256 MiB"));
            if (!root.isObject()) {
                throw InputMessages.error(file, 1, "expected a JSON object");
            }
            return root;
        } catch (JsonProcessingException e) {
            throw InputMessages.error(
                    file,
                    e.getLocation() == null ? 1 : e.getLocation().getLineNr(),
                    "this is not JSON: " + e.getOriginalMessage());
        }
    }
}
