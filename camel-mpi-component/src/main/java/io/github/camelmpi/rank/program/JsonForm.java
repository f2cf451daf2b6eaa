package io.github.camelmpi.rank.program;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.wire.payload.Binding;
import io.github.camelmpi.wire.payload.Headers;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How a task's input and result relate to the JSON that its program reads and writes. */
enum JsonForm {

    /** They are maps, lists and so on. Text that holds a JSON object or array stands for that. */
    VALUES {
        @Override
        byte[] toProgram(@Nullable Object input, TaskContext context) {
            byte[] text = bytesOf(input, context);
            if (text != null) {
                try {
                    byte[] json = Json.compact(text);
                    if (isStructure(json)) {
                        return json;
                    }
                } catch (Json.Malformed ordinaryText) {
                    if (input instanceof byte[] bytes && isJsonInLatin1(bytes)) {
                        throw new InvalidInputException("the bytes are JSON, but not text in "
                                + Headers.charset(context.headers())
                                + "; name their charset in the exchange property " + Headers.CHARSET);
                    }
                    return Json.WRITER.of(input);
                }
            }
            return Json.WRITER.of(input);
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
        byte[] toProgram(@Nullable Object input, TaskContext context) {
            byte[] text = bytesOf(input, context);
            try {
                return text == null ? Json.WRITER.of(input) : Json.compact(text);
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
    abstract byte[] toProgram(@Nullable Object input, TaskContext context);

    abstract @Nullable Object fromProgram(byte[] json);

    private static byte @Nullable [] bytesOf(@Nullable Object input, TaskContext context) {
        if (input instanceof byte[] bytes) {
            String charset = Headers.charset(context.headers());
            return charset.equalsIgnoreCase(StandardCharsets.UTF_8.name())
                    ? bytes
                    : Binding.text(bytes, charset).getBytes(StandardCharsets.UTF_8);
        }
        return input instanceof String text ? text.getBytes(StandardCharsets.UTF_8) : null;
    }

    private static boolean isStructure(byte[] json) {
        return json[0] == '{' || json[0] == '[';
    }

    /** Such bytes were meant as JSON, and must not pass for binary data. */
    private static boolean isJsonInLatin1(byte[] bytes) {
        try {
            return isStructure(
                    Json.compact(new String(bytes, StandardCharsets.ISO_8859_1).getBytes(StandardCharsets.UTF_8)));
        } catch (Json.Malformed binary) {
            return false;
        }
    }
}
