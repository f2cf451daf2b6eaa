package io.github.camelmpi.wire.payload;

import io.github.camelmpi.api.InvalidInputException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A record class's accessors and canonical constructor, looked up once.
 *
 * @param accessible whether its module lets us call all of them
 */
public record RecordType(List<Method> accessors, Constructor<?> canonical, boolean accessible) {
    private static final ClassValue<RecordType> OF_CLASS = new ClassValue<>() {
        @Override
        protected RecordType computeValue(Class<?> type) {
            List<Method> accessors = new ArrayList<>();
            List<Class<?>> parameters = new ArrayList<>();
            boolean accessible = true;
            for (RecordComponent component : type.getRecordComponents()) {
                accessors.add(component.getAccessor());
                parameters.add(component.getType());
                accessible &= component.getAccessor().trySetAccessible();
            }
            try {
                Constructor<?> canonical = type.getDeclaredConstructor(parameters.toArray(new Class<?>[0]));
                return new RecordType(List.copyOf(accessors), canonical, canonical.trySetAccessible() && accessible);
            } catch (NoSuchMethodException e) {
                throw new IllegalStateException("a record lacks its canonical constructor", e);
            }
        }
    };

    public static RecordType of(Class<?> type) {
        return OF_CLASS.get(type);
    }

    /** A new map of the record's components by name, in their order. */
    public Map<String, @Nullable Object> components(Object record) {
        Map<String, @Nullable Object> components = new LinkedHashMap<>();
        for (Method accessor : accessors) {
            try {
                components.put(accessor.getName(), accessor.invoke(record));
            } catch (ReflectiveOperationException e) {
                throw new InvalidInputException("cannot read " + accessor + ": " + e, e);
            }
        }
        return components;
    }
}
