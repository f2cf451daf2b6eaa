package io.github.camelmpi.wire;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import io.github.camelmpi.api.PayloadException;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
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
        if (value == null || (type instanceof Class<?> plain && plain.isInstance(value))) {
            return value;
        }
        return WithJackson.bind(value, type);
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

        static Type typeParameter(Class<?> implementation, Class<?> generic, int index) {
            TypeFactory types = TypeFactory.defaultInstance();
            JavaType[] parameters = types.findTypeParameters(types.constructType(implementation), generic);
            if (parameters.length == 0) {
                return Object.class;
            }
            return parameters[index].hasGenericTypes() ? parameters[index] : parameters[index].getRawClass();
        }

        static @Nullable Object bind(Object value, Type type) {
            JavaType target = TypeFactory.defaultInstance().constructType(type);
            try {
                return convert(value, target);
            } catch (IOException | IllegalArgumentException e) {
                throw new PayloadException(
                        "cannot bind a " + kind(value) + " to " + target.toCanonical() + ": " + Mappers.explain(e));
            }
        }

        private static @Nullable Object convert(Object value, JavaType target) throws IOException {
            if (target.isJavaLangObject() || fitsAsItIs(value, target)) {
                return value;
            }
            if (value instanceof byte[] bytes) {
                return convert(new String(bytes, StandardCharsets.UTF_8), target);
            }
            if (target.hasRawClass(String.class)) {
                return value instanceof String ? value : Mappers.PLAIN.writeValueAsString(value);
            }
            if (value instanceof String text && target.hasRawClass(byte[].class)) {
                return text.getBytes(StandardCharsets.UTF_8);
            }
            if (value instanceof String text) {
                return fromText(text.startsWith("\uFEFF") ? text.substring(1) : text, target);
            }
            try {
                return Mappers.SHARING_ARRAYS.convertValue(value, target);
            } catch (IllegalArgumentException e) {
                // An array that is to become a list, or an array of another type, goes element by element.
                return Mappers.PLAIN.convertValue(value, target);
            }
        }

        private static boolean fitsAsItIs(Object value, JavaType target) {
            if (!target.getRawClass().isInstance(value)) {
                return false;
            }
            if (value instanceof Map<?, ?> map && target.isMapLikeType()) {
                return target.getContentType().isJavaLangObject()
                        && map.keySet().stream().allMatch(target.getKeyType().getRawClass()::isInstance);
            }
            return !target.hasGenericTypes()
                    || (target.isCollectionLikeType() && target.getContentType().isJavaLangObject());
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

        private static String kind(Object value) {
            if (value instanceof Map) {
                return "map";
            }
            return value instanceof List ? "list" : value.getClass().getSimpleName();
        }
    }
}
