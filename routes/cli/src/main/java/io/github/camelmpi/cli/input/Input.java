package io.github.camelmpi.cli.input;

import io.github.camelmpi.support.json.JsonWriter;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One input of {@code map}.
 *
 * @param line where it starts, counted from 1
 * @param json in UTF-8; empty if there is a problem, so that no program runs for it
 */
public record Input(long line, byte[] json, @Nullable String problem) {

    private static final JsonWriter WRITER = new JsonWriter(Object::toString);

    static Input of(long line, Map<String, String> fields) {
        boolean binary = fields.values().stream().anyMatch(text -> text.indexOf(0) >= 0);
        return binary
                ? refused(line, "it is not text, as it holds a zero byte; save the file as UTF-8")
                : new Input(line, WRITER.of(fields), null);
    }

    static Input refused(long line, String problem) {
        return new Input(line, new byte[0], problem);
    }
}
