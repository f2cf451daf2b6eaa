package io.github.camelmpi.sweep.value;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import io.github.camelmpi.support.json.JsonReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** Parameters and results as JSON, with every digit of their numbers. What it writes, it reads, whatever the size. */
public final class JsonValues {

    public static final ObjectMapper MAPPER = new ObjectMapper(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(Integer.MAX_VALUE)
                            .maxNameLength(Integer.MAX_VALUE)
                            .maxNumberLength(Integer.MAX_VALUE)
                            .build())
                    .build())
            .registerModule(new SimpleModule()
                    .addSerializer(TemporalAccessor.class, ToStringSerializer.instance)
                    .addSerializer(TemporalAmount.class, ToStringSerializer.instance)
                    .addSerializer(ZoneId.class, ToStringSerializer.instance));

    private static final int DIGITS_OF_A_DOUBLE = 17;

    private JsonValues() {}

    public static String text(@Nullable Object value) {
        return Uncheck.get(() -> MAPPER.writeValueAsString(value));
    }

    /** The same text for equal values, whatever the order of their maps' keys. */
    public static String sortedText(@Nullable Object value) {
        ObjectWriter sorting = MAPPER.writer(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS);
        return Uncheck.get(() -> sorting.writeValueAsString(value));
    }

    /** The object at which the parser stands, in its {@linkplain ChoiceForms#written written form}. */
    public static Map<String, @Nullable Object> parameters(JsonParser in) throws IOException {
        return object(in, 0);
    }

    /** An object whose fractions are doubles, but for those with more digits than a double has. */
    public static Map<String, @Nullable Object> result(byte[] json) {
        try (JsonParser in = MAPPER.createParser(json)) {
            in.nextToken();
            return object(in, DIGITS_OF_A_DOUBLE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The names in an object, which are far quicker to read than its values. */
    static Set<String> names(byte[] json) {
        Set<String> names = new LinkedHashSet<>();
        try (JsonParser in = MAPPER.createParser(json)) {
            in.nextToken();
            while (in.nextValue() != JsonToken.END_OBJECT) {
                names.add(in.currentName());
                in.skipChildren();
            }
            return names;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @SuppressWarnings("unchecked") // what JsonReader makes of an object
    private static Map<String, @Nullable Object> object(JsonParser in, int doubleDigits) throws IOException {
        JsonReader.NumberReader numbers = number -> number.hasToken(JsonToken.VALUE_NUMBER_INT)
                ? requireNonNull(ChoiceForms.written(number.getNumberValue()))
                : fraction(number.getText(), doubleDigits);
        return (Map<String, @Nullable Object>) requireNonNull(JsonReader.read(in, numbers));
    }

    /** A double if it has at most that many digits, or is written as a double would be. */
    private static Number fraction(String text, int doubleDigits) {
        double nearest = NumberInput.parseDouble(text, true);
        if (text.length() <= doubleDigits + 1 && Double.isFinite(nearest)) {
            return nearest;
        }
        BigDecimal digits = NumberInput.parseBigDecimal(text, true);
        boolean fits = digits.precision() <= doubleDigits && Double.isFinite(nearest);
        return fits || text.equals(Double.toString(nearest)) ? Double.valueOf(nearest) : digits;
    }
}
