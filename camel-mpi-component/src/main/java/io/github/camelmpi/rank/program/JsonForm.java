package io.github.camelmpi.rank.program;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.support.JsonText;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How a task's input and result relate to the JSON that its program reads and writes. */
enum JsonForm {

    /** They are maps, lists and so on. Text that holds a JSON object or array stands for that. */
    VALUES {
        @Override
        byte[] toProgram(@Nullable Object input) {
            byte[] text = bytesOf(input);
            if (text != null) {
                try {
                    byte[] json = Json.compact(text);
                    if (json[0] == '{' || json[0] == '[') {
                        return json;
                    }
                } catch (Json.Malformed ordinaryText) {
                    return JsonText.of(input);
                }
            }
            return JsonText.of(input);
        }

        @Override
        @Nullable
        Object fromProgram(byte[] json) {
            return Json.read(json);
        }
    },

    /** They are JSON text, so every digit of every number passes through. */
    TEXT {
        @Override
        byte[] toProgram(@Nullable Object input) {
            byte[] text = bytesOf(input);
            try {
                return text == null ? JsonText.of(input) : Json.compact(text);
            } catch (Json.Malformed e) {
                throw new InvalidInputException("not JSON: " + e.getMessage(), e);
            }
        }

        @Override
        Object fromProgram(byte[] json) {
            return new String(json, StandardCharsets.UTF_8);
        }
    };

    private static final String PROPERTY = "programJson";

    static JsonForm of(Map<String, String> taskProperties) {
        String value = taskProperties.getOrDefault(PROPERTY, "values");
        return switch (value) {
            case "values" -> VALUES;
            case "text" -> TEXT;
            default ->
                throw new InvalidInputException(
                        "taskProperties[" + PROPERTY + "] is \"" + value + "\", expected values or text");
        };
    }

    /** One line of JSON, without its line break. */
    abstract byte[] toProgram(@Nullable Object input);

    abstract @Nullable Object fromProgram(byte[] json);

    private static byte @Nullable [] bytesOf(@Nullable Object input) {
        if (input instanceof String text) {
            return text.getBytes(StandardCharsets.UTF_8);
        }
        return input instanceof byte[] bytes ? bytes : null;
    }
}
