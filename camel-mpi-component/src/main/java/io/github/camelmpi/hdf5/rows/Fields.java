package io.github.camelmpi.hdf5.rows;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.wire.payload.Binding;
import io.github.camelmpi.wire.payload.Payloads;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes records, beans and maps apart. */
public final class Fields {

    private static final ClassValue<List<Method>> ACCESSORS = new ClassValue<>() {
        @Override
        protected List<Method> computeValue(Class<?> type) {
            List<Method> accessors = Arrays.stream(type.getRecordComponents())
                    .map(RecordComponent::getAccessor)
                    .toList();
            accessors.forEach(Method::trySetAccessible);
            return accessors;
        }
    };

    private Fields() {}

    /** The fields of a value by name, or null if it is not made of fields. */
    public static @Nullable Map<?, ?> of(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return map;
        }
        if (value instanceof Record) {
            return ofRecord(value);
        }
        boolean bean = value != null && !Cells.isSingle(value) && !Cells.isSequence(value) && Payloads.isBean(value);
        return bean ? Binding.bind(value, Map.class) : null;
    }

    /** By its accessors, since a conversion would lose the types of its numbers and times. */
    private static Map<String, @Nullable Object> ofRecord(Object record) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        for (Method accessor : ACCESSORS.get(record.getClass())) {
            try {
                fields.put(accessor.getName(), accessor.invoke(record));
            } catch (ReflectiveOperationException e) {
                throw new InvalidInputException("cannot read " + accessor + ": " + e, e);
            }
        }
        return fields;
    }
}
