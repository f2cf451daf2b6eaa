package io.github.camelmpi.support.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.NumberOutput;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Writes untyped values for a program: as JSON with Python's bare NaN and Infinity, or as an argument.
 *
 * @param text spells a value that JSON holds as a string, such as a time
 */
public record JsonWriter(Function<Object, String> text) {

    /** A number as it was written in JSON. */
    public record Literal(String digits) {}

    /** More than any double has. A number with a larger exponent keeps it. */
    private static final int MOST_ZEROS = 400;

    /** One line of JSON, in UTF-8. */
    public byte[] of(@Nullable Object value) {
        return write(value, UnaryOperator.identity());
    }

    /**
     * Text as it is, and anything else as JSON. No number has an exponent, with which argument parsers take a negative
     * one for a flag, and a number on its own drops ".0", unless a BigDecimal has that digit or it is -0.0,
     * whose sign an integer would lose.
     */
    public String argument(@Nullable Object value) {
        String json = new String(write(value, JsonWriter::withoutExponent), StandardCharsets.UTF_8);
        if (value != null && json.startsWith("\"")) {
            return text.apply(value);
        }
        return json.endsWith(".0") && !json.equals("-0.0") && !(value instanceof BigDecimal exact && exact.scale() == 1)
                ? json.substring(0, json.length() - 2)
                : json;
    }

    private static String withoutExponent(String number) {
        if (!number.matches("[-\\d.]+[eE][+-]?\\d{1,4}")) {
            return number;
        }
        BigDecimal value = new BigDecimal(number).stripTrailingZeros();
        return isModerate(value) ? value.setScale(Math.max(1, value.scale())).toPlainString() : number;
    }

    private static boolean isModerate(BigDecimal value) {
        return Math.abs((long) value.precision() - value.scale()) <= MOST_ZEROS;
    }

    private byte[] write(@Nullable Object value, UnaryOperator<String> numbers) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator out = JsonReader.FACTORY.createGenerator(bytes)) {
            write(value, numbers, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private void write(@Nullable Object value, UnaryOperator<String> numbers, JsonGenerator out) throws IOException {
        if (value instanceof Map<?, ?> fields) {
            out.writeStartObject();
            for (Map.Entry<?, ?> field : fields.entrySet()) {
                out.writeFieldName(field.getKey() == null ? "null" : text.apply(field.getKey()));
                write(field.getValue(), numbers, out);
            }
            out.writeEndObject();
        } else if (value instanceof Iterable<?> elements) {
            out.writeStartArray();
            for (Object element : elements) {
                write(element, numbers, out);
            }
            out.writeEndArray();
        } else if (value != null && value.getClass().isArray()) {
            out.writeStartArray();
            for (int i = 0; i < Array.getLength(value); i++) {
                write(Array.get(value, i), numbers, out);
            }
            out.writeEndArray();
        } else if (value instanceof Number || value instanceof Literal) {
            out.writeRawValue(numbers.apply(digits(value)));
        } else if (value == null || value instanceof Boolean) {
            out.writeRawValue(String.valueOf(value));
        } else {
            out.writeString(text.apply(value));
        }
    }

    private static String digits(Object number) {
        if (number instanceof Literal literal) {
            return literal.digits();
        }
        if (number instanceof Double real) {
            // The shortest form. Java 17's own turns 2e23 into 1.9999999999999998E23.
            return NumberOutput.toString(real, true);
        }
        return number instanceof BigDecimal exact && exact.scale() > 0 && isModerate(exact)
                ? exact.toPlainString()
                : number.toString();
    }
}
