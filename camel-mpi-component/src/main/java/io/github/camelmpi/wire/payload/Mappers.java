package io.github.camelmpi.wire.payload;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.deser.DeserializationProblemHandler;
import com.fasterxml.jackson.databind.deser.std.PrimitiveArrayDeserializers;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.io.IOException;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.Date;
import java.util.stream.Collectors;

/** Jackson, configured. A rank whose payloads are all untyped never loads this class, and so starts sooner. */
final class Mappers {

    static final ObjectMapper PLAIN = builder().build();

    /** Passes arrays of numbers through a conversion whole, instead of boxing each element. */
    static final ObjectMapper SHARING_ARRAYS =
            builder().addModule(sharedArrays()).build();

    private Mappers() {}

    /** Jackson's reason and the field that it concerns, without its advice to programmers. */
    static String explain(Throwable failure) {
        Throwable cause = failure.getCause() instanceof JsonProcessingException inner ? inner : failure;
        if (!(cause instanceof JsonProcessingException json)) {
            return cause instanceof StackOverflowError ? "it contains itself" : String.valueOf(cause.getMessage());
        }
        String reason = json.getOriginalMessage().replaceAll(" \\((set|but could if) .*", "");
        if (json instanceof JsonMappingException mapping && !mapping.getPath().isEmpty()) {
            return mapping.getPath().stream()
                            .limit(8)
                            .map(step -> step.getFieldName() == null ? "" + step.getIndex() : step.getFieldName())
                            .collect(Collectors.joining(".", "field ", ": "))
                    + reason;
        }
        return reason;
    }

    private static JsonMapper.Builder builder() {
        return JsonMapper.builder()
                .addModules(new JavaTimeModule(), new Jdk8Module(), wholeTimestamps())
                .addHandler(new ZoneIgnoredWhereItHasNoPlace())
                .enable(SerializationFeature.WRITE_DATES_WITH_ZONE_ID)
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
                .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
                .disable(DeserializationFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
                .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
                .disable(SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS);
    }

    /** A {@code ZonedDateTime} may be bound to an {@code Instant} or an {@code OffsetDateTime} on the other side. */
    private static final class ZoneIgnoredWhereItHasNoPlace extends DeserializationProblemHandler {
        @Override
        public Object handleWeirdStringValue(DeserializationContext context, Class<?> type, String text, String why)
                throws IOException {
            String withoutZone = text.replaceFirst("^(.*T.*)\\[[^\\[]+]$", "$1");
            return withoutZone.equals(text) ? NOT_HANDLED : context.readTreeAsValue(new TextNode(withoutZone), type);
        }
    }

    /** Jackson takes a JDBC timestamp for a {@code Date}, and so cuts it to milliseconds. */
    private static SimpleModule wholeTimestamps() {
        JsonSerializer<Timestamp> writer = new JsonSerializer<>() {
            @Override
            public void serialize(Timestamp time, JsonGenerator tokens, SerializerProvider provider)
                    throws IOException {
                tokens.writeString(Payloads.text(time));
            }
        };
        JsonDeserializer<Timestamp> reader = new JsonDeserializer<>() {
            @Override
            public Timestamp deserialize(JsonParser tokens, DeserializationContext context) throws IOException {
                boolean finerThanDate = tokens.getText().matches(".*T.*\\.\\d{4,9}Z");
                return Timestamp.from(
                        finerThanDate
                                ? context.readValue(tokens, Instant.class)
                                : context.readValue(tokens, Date.class).toInstant());
            }
        };
        return new SimpleModule("timestamps")
                .addSerializer(Timestamp.class, writer)
                .addDeserializer(Timestamp.class, reader);
    }

    private static SimpleModule sharedArrays() {
        SimpleModule module = new SimpleModule("arrays");
        share(module, double[].class);
        share(module, float[].class);
        share(module, long[].class);
        share(module, int[].class);
        share(module, short[].class);
        return module;
    }

    private static <A> void share(SimpleModule module, Class<A> arrayType) {
        JsonDeserializer<?> byElement = PrimitiveArrayDeserializers.forType(arrayType.getComponentType());
        module.addSerializer(arrayType, new JsonSerializer<>() {
            @Override
            public void serialize(A array, JsonGenerator tokens, SerializerProvider provider) throws IOException {
                tokens.writeEmbeddedObject(array);
            }
        });
        module.addDeserializer(arrayType, new JsonDeserializer<>() {
            @Override
            public A deserialize(JsonParser tokens, DeserializationContext context) throws IOException {
                boolean whole = tokens.hasToken(JsonToken.VALUE_EMBEDDED_OBJECT)
                        && arrayType.isInstance(tokens.getEmbeddedObject());
                return arrayType.cast(whole ? tokens.getEmbeddedObject() : byElement.deserialize(tokens, context));
            }
        });
    }
}
