package io.github.camelmpi.rank.program;

import io.github.camelmpi.installation.CommandLines;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives each {@code {name}} in a program's arguments its value. */
final class Placeholders {

    private Placeholders() {}

    /** A field of the input comes before a variable of the same name. */
    static List<String> fill(List<String> words, byte[] input, Map<String, String> variables) {
        // A large input is parsed only for a command that needs it.
        if (CommandLines.fill(words, name -> "").equals(words)) {
            return words;
        }
        Map<?, ?> fields = Json.read(input) instanceof Map<?, ?> map ? map : Map.of();
        return CommandLines.fill(
                words, name -> fields.containsKey(name) ? plain(fields.get(name)) : variables.get(name));
    }

    private static Object plain(@Nullable Object value) {
        return value instanceof String || value instanceof Double
                ? value
                : new String(Json.write(value), StandardCharsets.UTF_8);
    }
}
