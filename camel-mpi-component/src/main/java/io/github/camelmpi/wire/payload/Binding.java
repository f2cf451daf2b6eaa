package io.github.camelmpi.wire.payload;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import com.fasterxml.jackson.datatype.jdk8.Jdk8TypeModifier;
import io.github.camelmpi.api.PayloadException;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Binds untyped values and JSON text to declared types. The type always comes from code, never from the value. */
public final class Binding {

    private Binding() {}

    /** The value as the given class. */
    @SuppressWarnings("unchecked") // a primitive class cannot cast its box
    public static <T> @Nullable T bind(@Nullable Object value, Class<T> type) {
        return (T) bind(value, (Type) type);
    }

    /** The value as the given type; throws {@link PayloadException}, naming the field, if it does not fit. */
    public static @Nullable Object bind(@Nullable Object value, Type type) {
        return bind(value, type, Headers.UTF_8);
    }

    /** As {@link #bind(Object, Type)}, for a value whose bytes are text in the named charset. */
    public static @Nullable Object bind(@Nullable Object value, Type type, String charset) {
        if (type instanceof Class<?> plain
                && (value == null ? !Optionals.isOptional(plain) : plain.isInstance(value))) {
            return value;
        }
        return type instanceof Class<?> own && PlainRecords.covers(own)
                ? PlainRecords.bind(value, own)
                : WithJackson.bind(value, type, charset);
    }

    /** Bytes as text; throws {@link PayloadException} if they are no text in that charset. */
    public static String text(byte[] bytes, String charset) {
        try {
            return Charset.forName(charset)
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
        } catch (CharacterCodingException | IllegalArgumentException e) {
            throw new PayloadException("the bytes are not text in " + charset
                    + "; name their charset in the exchange property " + Headers.CHARSET);
        }
    }

    /** The elements of a JSON array, with every decimal as a {@code BigDecimal} of the digits that were written. */
    public static @Nullable Object @Nullable [] exactElements(String json, boolean uniqueKeys) {
        return WithJackson.exactElements(json, uniqueKeys);
    }

    /** What a class declares as a type parameter of one of its interfaces, or {@code Object}. */
    public static Type typeParameter(Class<?> implementation, Class<?> generic, int index) {
        for (Type declared : implementation.getGenericInterfaces()) {
            if (declared.equals(generic)) {
                return Object.class;
            }
            if (declared instanceof ParameterizedType parameterized
                    && parameterized.getRawType().equals(generic)
                    && parameterized.getActualTypeArguments()[index] instanceof Class<?> plain) {
                return plain;
            }
        }
        return WithJackson.typeParameter(implementation, generic, index);
    }

    /** Apart, so that the short cuts above load none of Jackson. */
    private static final class WithJackson {

        private static final TypeFactory TYPES = TypeFactory.defaultInstance().withModifier(new Jdk8TypeModifier());

        static Type typeParameter(Class<?> implementation, Class<?> generic, int index) {
            JavaType[] parameters = TYPES.findTypeParameters(TYPES.constructType(implementation), generic);
            if (parameters.length == 0) {
                return Object.class;
            }
            return parameters[index].hasGenericTypes() ? parameters[index] : parameters[index].getRawClass();
        }

        static @Nullable Object bind(@Nullable Object value, Type type, String charset) {
            JavaType target = TYPES.constructType(type);
            try {
                return convert(value, target, charset);
            } catch (IOException | IllegalArgumentException e) {
                throw new PayloadException(
                        "cannot bind a " + kind(value) + " to " + target.toCanonical() + ": " + Mappers.explain(e));
            }
        }

        static @Nullable Object @Nullable [] exactElements(String json, boolean uniqueKeys) {
            try (JsonParser tokens = new JsonParserDelegate(Mappers.PLAIN.createParser(withoutMark(json))) {
                @Override
                public NumberTypeFP getNumberTypeFP() throws IOException {
                    // A BigDecimal has no NaN, and no negative zero.
                    boolean isDouble = isNaN() || getText().matches("-[0.]+");
                    return isDouble ? NumberTypeFP.DOUBLE64 : NumberTypeFP.BIG_DECIMAL;
                }
            }) {
                tokens.configure(JsonParser.Feature.STRICT_DUPLICATE_DETECTION, uniqueKeys);
                return Mappers.PLAIN.readValue(tokens, Object[].class);
            } catch (IOException e) {
                throw new PayloadException(Mappers.explain(e));
            }
        }

        private static @Nullable Object convert(@Nullable Object value, JavaType target, String charset)
                throws IOException {
            if (target.hasRawClass(Optional.class)) {
                return Optional.ofNullable(convert(value, target.containedTypeOrUnknown(0), charset));
            }
            if (value == null) {
                return Optionals.isOptional(target.getRawClass()) ? Mappers.PLAIN.readValue("null", target) : null;
            }
            if (fitsAsItIs(value, target)) {
                return value;
            }
            if (value instanceof byte[] bytes) {
                return convert(text(bytes, charset), target, charset);
            }
            if (target.hasRawClass(String.class)) {
                boolean hasText = TextValue.of(value) != null;
                return hasText ? Payloads.text(value) : Mappers.PLAIN.writeValueAsString(value);
            }
            if (value instanceof String text && target.hasRawClass(byte[].class)) {
                return text.getBytes(StandardCharsets.UTF_8);
            }
            if (value instanceof String text) {
                return fromText(withoutMark(text), target);
            }
            try {
                return Mappers.SHARING_ARRAYS.convertValue(value, target);
            } catch (IllegalArgumentException e) {
                // An array that is to become a list, or an array of another type, goes element by element.
                return Mappers.PLAIN.convertValue(value, target);
            }
        }

        /** A conversion would copy the value, and turn the times in its untyped parts into text. */
        private static boolean fitsAsItIs(@Nullable Object value, JavaType target) {
            if (target.isJavaLangObject() || (value == null && !Optionals.isOptional(target.getRawClass()))) {
                return true;
            }
            if (!target.getRawClass().isInstance(value)) {
                return false;
            }
            if (value instanceof Map<?, ?> map && target.isMapLikeType()) {
                return allFit(map.keySet(), target.getKeyType()) && allFit(map.values(), target.getContentType());
            }
            if (value instanceof Collection<?> elements && target.isCollectionLikeType()) {
                return allFit(elements, target.getContentType());
            }
            return !target.hasGenericTypes();
        }

        private static boolean allFit(Collection<?> values, JavaType target) {
            return target.isJavaLangObject() || values.stream().allMatch(value -> fitsAsItIs(value, target));
        }

        private static String withoutMark(String text) {
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        }

        private static @Nullable Object fromText(String text, JavaType target) throws IOException {
            String start = text.stripLeading();
            boolean json = start.startsWith("{") || start.startsWith("[") || start.startsWith("\"");
            if (json || start.isEmpty()) {
                return Mappers.PLAIN.readValue(text, target);
            }
            // A bare number, the name of an enum constant, or a time.
            return Mappers.PLAIN.convertValue(text.strip(), target);
        }

        private static String kind(@Nullable Object value) {
            if (value == null) {
                return "null";
            }
            if (value instanceof Map) {
                return "map";
            }
            return value instanceof List ? "list" : value.getClass().getSimpleName();
        }
    }
}
