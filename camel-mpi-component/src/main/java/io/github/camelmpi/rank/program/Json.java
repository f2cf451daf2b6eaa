package io.github.camelmpi.rank.program;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** JSON with Python's bare NaN and Infinity, on Jackson's streaming layer, which loads far faster than its mapper. */
final class Json {

    /** The text is not one JSON value. */
    static final class Malformed extends Exception {
        Malformed(String reason) {
            super(reason, null, false, false);
        }
    }

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .disable(JsonWriteFeature.WRITE_NAN_AS_STRINGS)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private Json() {}

    /** The same value on one line, with its numbers as they were written. */
    static byte[] compact(byte[] text) throws Malformed {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(text.length);
        try (JsonParser in = FACTORY.createParser(text);
                JsonGenerator out = FACTORY.createGenerator(bytes)) {
            do {
                JsonToken token = in.nextToken();
                if (token == null) {
                    throw new Malformed("it is empty");
                } else if (token.isNumeric()) {
                    out.writeNumber(number(in));
                } else {
                    out.copyCurrentEvent(in);
                }
            } while (!in.getParsingContext().inRoot());
            if (in.nextToken() != null) {
                throw new Malformed("more follows the first value");
            }
        } catch (JsonProcessingException e) {
            throw new Malformed(reason(e));
        } catch (IOException e) {
            throw new Malformed("it is not UTF-8");
        }
        return bytes.toByteArray();
    }

    /** The untyped value of text that {@link #compact} or {@link #write} made. */
    static @Nullable Object read(byte[] json) {
        try (JsonParser in = FACTORY.createParser(json)) {
            in.nextToken();
            return read(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static byte[] write(@Nullable Object value) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator out = FACTORY.createGenerator(bytes)) {
            write(value, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** Jackson also reads spellings such as +INF, which Python does not. */
    private static String number(JsonParser in) throws IOException {
        String text = in.getText();
        return Character.isDigit(text.charAt(text.length() - 1)) ? text : Double.toString(in.getDoubleValue());
    }

    /** Jackson's message, without its advice to programmers. */
    private static String reason(JsonProcessingException e) {
        return e.getOriginalMessage().split(": was expecting \\(JSON| \\((start marker|for \\w+ starting)|\\R", 2)[0];
    }

    private static @Nullable Object read(JsonParser in) throws IOException {
        switch (in.currentToken()) {
            case START_OBJECT -> {
                Map<String, @Nullable Object> fields = new LinkedHashMap<>();
                for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
                    in.nextToken();
                    fields.put(name, read(in));
                }
                return fields;
            }
            case START_ARRAY -> {
                List<@Nullable Object> elements = new ArrayList<>();
                while (in.nextToken() != JsonToken.END_ARRAY) {
                    elements.add(read(in));
                }
                return elements;
            }
            default -> {
                return scalar(in);
            }
        }
    }

    private static @Nullable Object scalar(JsonParser in) throws IOException {
        return switch (in.currentToken()) {
            case VALUE_NULL -> null;
            case VALUE_TRUE, VALUE_FALSE -> in.getBooleanValue();
            case VALUE_NUMBER_FLOAT -> in.getDoubleValue();
            // No payload holds more than 64 bits, and a double would lose digits.
            case VALUE_NUMBER_INT ->
                in.getNumberType() == JsonParser.NumberType.BIG_INTEGER ? in.getText() : in.getNumberValue();
            default -> in.getText();
        };
    }

    private static void write(@Nullable Object value, JsonGenerator out) throws IOException {
        if (value instanceof Map<?, ?> fields) {
            out.writeStartObject();
            for (Map.Entry<?, ?> field : fields.entrySet()) {
                out.writeFieldName(String.valueOf(field.getKey()));
                write(field.getValue(), out);
            }
            out.writeEndObject();
        } else if (value instanceof Iterable<?> elements) {
            out.writeStartArray();
            for (Object element : elements) {
                write(element, out);
            }
            out.writeEndArray();
        } else if (value != null && value.getClass().isArray()) {
            out.writeStartArray();
            for (int i = 0; i < Array.getLength(value); i++) {
                write(Array.get(value, i), out);
            }
            out.writeEndArray();
        } else if (value == null || value instanceof Number || value instanceof Boolean) {
            out.writeRawValue(String.valueOf(value));
        } else {
            out.writeString(value.toString());
        }
    }
}
