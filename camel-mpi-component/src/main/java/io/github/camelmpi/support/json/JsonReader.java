package io.github.camelmpi.support.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.github.camelmpi.api.MpiException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON with Python's bare NaN and Infinity. Like {@link JsonWriter}, it uses only Jackson's streaming layer: the
 * mapper would add 0.45 s of CPU time to the start of every rank that runs a program.
 */
public final class JsonReader {

    /** The text is not one JSON value. */
    public static final class Malformed extends Exception {
        Malformed(String reason) {
            super(reason, null, false, false);
        }
    }

    static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNumberLength(100_000)
                    .build())
            .build();

    /** A value or a field's name takes about this much heap, with its encoding and room to collect garbage. */
    private static final int HEAP_PER_TOKEN = 100;

    private static final int DOUBLE_DIGITS = 17;

    /** Makes the value of the number at which a parser stands. */
    @FunctionalInterface
    public interface NumberReader {
        Object read(JsonParser in) throws IOException;
    }

    private JsonReader() {}

    /** The same value on one line, with its numbers as they were written. */
    public static byte[] compact(byte[] text) throws Malformed {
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

    public static JsonParser parser(byte[] json) throws IOException {
        return FACTORY.createParser(json);
    }

    /** The untyped value of text that is known to be JSON, with its numbers as they were written. */
    public static @Nullable Object literal(byte[] json) {
        return read(json, in -> new JsonWriter.Literal(in.getText()));
    }

    /** The untyped value of text that is known to be JSON. */
    public static @Nullable Object read(byte[] json) {
        return read(json, in -> in.currentToken() == JsonToken.VALUE_NUMBER_INT ? in.getNumberValue() : real(in));
    }

    /** The fields of text that is known to be JSON, with their numbers as they were written. */
    public static Map<?, ?> fields(byte[] json) {
        return json[0] == '{' && literal(json) instanceof Map<?, ?> fields ? fields : Map.of();
    }

    private static @Nullable Object read(byte[] json, NumberReader numbers) {
        try (JsonParser in = FACTORY.createParser(json)) {
            requireRoom(json);
            in.nextToken();
            return read(in, numbers);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Running out of heap would end the rank, and with it the other ranks' tasks. */
    private static void requireRoom(byte[] json) throws IOException {
        long room = Runtime.getRuntime().maxMemory() / HEAP_PER_TOKEN;
        if (json.length > room) {
            try (JsonParser in = FACTORY.createParser(json)) {
                for (long tokens = 1; in.nextToken() != null; tokens++) {
                    if (tokens > room) {
                        throw new MpiException("the JSON holds more than the " + room
                                + " values that the rank's heap has room for (heap)");
                    }
                }
            }
        }
    }

    /** A double, unless the number has digits or a size that no double has. */
    private static Number real(JsonParser in) throws IOException {
        String text = in.getText();
        double nearest = in.getDoubleValue();
        boolean normal = Double.isFinite(nearest) && Math.abs(nearest) >= Double.MIN_NORMAL;
        if (normal && text.length() <= DOUBLE_DIGITS + 1) {
            return nearest;
        }
        try {
            BigDecimal exact = new BigDecimal(text);
            if (Double.isInfinite(nearest) || (nearest == 0 && exact.signum() != 0)) {
                return exact;
            }
            int digits = exact.precision() <= DOUBLE_DIGITS
                    ? 0
                    : exact.stripTrailingZeros().precision();
            // C's %.20f prints a double too, only with more digits than it takes to name it.
            return digits <= DOUBLE_DIGITS
                            || new BigDecimal(nearest, new MathContext(digits, RoundingMode.HALF_EVEN)).compareTo(exact)
                                    == 0
                    ? (Number) nearest
                    : exact;
        } catch (NumberFormatException notFinite) {
            return nearest;
        }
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

    /** The untyped value at which a parser stands. */
    public static @Nullable Object read(JsonParser in, NumberReader numbers) throws IOException {
        return switch (in.currentToken()) {
            case START_OBJECT -> {
                Map<String, @Nullable Object> fields = new LinkedHashMap<>();
                for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
                    in.nextToken();
                    fields.put(name, read(in, numbers));
                }
                yield fields;
            }
            case START_ARRAY -> {
                List<@Nullable Object> elements = new ArrayList<>();
                while (in.nextToken() != JsonToken.END_ARRAY) {
                    elements.add(read(in, numbers));
                }
                yield elements;
            }
            case VALUE_NULL -> null;
            case VALUE_TRUE, VALUE_FALSE -> in.getBooleanValue();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> numbers.read(in);
            default -> in.getText();
        };
    }
}
