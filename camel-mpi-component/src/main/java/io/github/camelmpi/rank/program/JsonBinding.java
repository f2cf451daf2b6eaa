package io.github.camelmpi.rank.program;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.support.json.JsonReader;
import io.github.camelmpi.support.json.JsonWriter;
import io.github.camelmpi.wire.frame.ProgramSpec.JsonForm;
import io.github.camelmpi.wire.payload.Binding;
import io.github.camelmpi.wire.payload.Headers;
import io.github.camelmpi.wire.payload.Payloads;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Turns a task's input into the JSON that its program reads, and the program's JSON into the task's result. */
record JsonBinding(JsonForm form) {

    static final JsonWriter WRITER = new JsonWriter(Payloads::text);

    /** One line of JSON, without its line break. */
    byte[] toProgram(@Nullable Object input, TaskContext context) {
        byte[] text = bytesOf(input, context);
        if (text == null) {
            return WRITER.of(input);
        }
        try {
            byte[] json = JsonReader.compact(text);
            return form == JsonForm.TEXT || isStructure(json) ? json : WRITER.of(input);
        } catch (JsonReader.Malformed e) {
            if (form == JsonForm.TEXT) {
                throw new InvalidInputException("not JSON: " + e.getMessage(), e);
            }
            if (input instanceof byte[] bytes && isJsonInLatin1(bytes)) {
                throw new InvalidInputException("the bytes are JSON, but not text in "
                        + Headers.charset(context.headers()) + "; name their charset in the exchange property "
                        + Headers.CHARSET);
            }
            return WRITER.of(input);
        }
    }

    @Nullable
    Object fromProgram(byte[] json) {
        return form == JsonForm.TEXT ? new String(json, StandardCharsets.UTF_8) : JsonReader.read(json);
    }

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
            return isStructure(JsonReader.compact(
                    new String(bytes, StandardCharsets.ISO_8859_1).getBytes(StandardCharsets.UTF_8)));
        } catch (JsonReader.Malformed binary) {
            return false;
        }
    }
}
