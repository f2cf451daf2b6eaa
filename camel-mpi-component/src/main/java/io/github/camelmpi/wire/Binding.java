package io.github.camelmpi.wire;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.type.TypeFactory;
import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;

/** Binds untyped values and JSON text to declared types. */
public final class Binding {

    private Binding() {}

    /** The value as the given class. */
    @SuppressWarnings("unchecked") // a primitive class cannot cast its box
    public static <T> @Nullable T bind(@Nullable Object value, Class<T> type) {
        return (T) bind(value, (Type) type);
    }

    /** The value as the given type. */
    public static @Nullable Object bind(@Nullable Object value, Type type) {
        if (value == null || (type instanceof Class<?> plain && plain.isInstance(value))) {
            return value;
        }
        return new ObjectMapper()
                .convertValue(value, TypeFactory.defaultInstance().constructType(type));
    }

    /** What a class declares as a type parameter of one of its interfaces, or {@code Object}. */
    public static Type typeParameter(Class<?> implementation, Class<?> generic, int index) {
        TypeFactory types = TypeFactory.defaultInstance();
        JavaType[] parameters = types.findTypeParameters(types.constructType(implementation), generic);
        return parameters.length == 0 ? Object.class : parameters[index];
    }
}
