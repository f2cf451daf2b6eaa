package io.github.camelmpi.wire.payload;

import io.github.camelmpi.support.PlainRecord;
import io.github.camelmpi.wire.MalformedDataException;
import io.github.camelmpi.wire.Slice;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Binds our own records without Jackson, which would cost each rank about 0.7 s of CPU to load. A component may be an
 * untyped value, an enum, a path, a record, a sealed interface of records, or a list of these. One that is declared as
 * {@code Object} holds a user's value, and is left as it is.
 */
public final class PlainRecords {

    private PlainRecords() {}

    /** Encodes a record, marked or not, or a sealed interface of records. */
    public static <T> byte[] encode(T value, Class<T> type) {
        return Payloads.encode(untyped(value, type));
    }

    /** Throws {@link MalformedDataException} unless the bytes are what {@link #encode} makes for that type. */
    public static <T> T decode(Slice bytes, Class<T> type) {
        return type.cast(bind(Payloads.decode(bytes), type));
    }

    /** Whether it is a {@link PlainRecord} or an array of such. */
    static boolean covers(Class<?> type) {
        return PlainRecord.class.isAssignableFrom(type.isArray() ? type.getComponentType() : type);
    }

    static @Nullable Object untyped(@Nullable Object value, Type declared) {
        if (value == null || declared == Object.class) {
            return value;
        }
        if (value instanceof List<?> elements) {
            List<@Nullable Object> list = new ArrayList<>();
            for (Object element : elements) {
                list.add(untyped(element, argument(declared, 0)));
            }
            return list;
        }
        if (!(value instanceof Record)) {
            return value instanceof Path ? value.toString() : value;
        }
        RecordType type = RecordType.of(value.getClass());
        Map<String, @Nullable Object> map = type.components(value);
        for (Method accessor : type.accessors()) {
            map.put(accessor.getName(), untyped(map.get(accessor.getName()), accessor.getGenericReturnType()));
        }
        // A sealed interface's record is named by its place among those permitted, never by its class name.
        return declared == value.getClass()
                ? map
                : List.of(permitted((Class<?>) declared).indexOf(value.getClass()), map);
    }

    static Object bind(@Nullable Object value, Class<?> type) {
        try {
            return typed(value, type);
        } catch (ReflectiveOperationException | RuntimeException e) {
            throw new MalformedDataException("not a " + type.getSimpleName() + ": " + e);
        }
    }

    private static Object typed(@Nullable Object given, Type declared) throws ReflectiveOperationException {
        Object value = Objects.requireNonNull(given);
        Class<?> type = (Class<?>) (declared instanceof ParameterizedType generic ? generic.getRawType() : declared);
        if (type == List.class || Object[].class.isAssignableFrom(type)) {
            List<Object> list = new ArrayList<>();
            for (Object element : (List<?>) value) {
                list.add(typed(element, type.isArray() ? type.getComponentType() : argument(declared, 0)));
            }
            return type.isArray()
                    ? list.toArray((Object[]) Array.newInstance(type.getComponentType(), 0))
                    : List.copyOf(list);
        }
        if (type == Map.class) {
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                typed(entry.getKey(), argument(declared, 0));
                typed(entry.getValue(), argument(declared, 1));
            }
            return Collections.unmodifiableMap((Map<?, ?>) value);
        }
        if (type.isRecord()) {
            return record((Map<?, ?>) value, RecordType.of(type));
        }
        if (type.isEnum()) {
            return constant((String) value, type);
        }
        if (type.isInterface() && value instanceof List<?> choice) {
            return typed(choice.get(1), permitted(type).get((Integer) choice.get(0)));
        }
        // A constructor checks its primitive arguments itself.
        return type == Path.class ? Path.of((String) value) : type.isPrimitive() ? value : type.cast(value);
    }

    private static List<Class<?>> permitted(Class<?> sealed) {
        List<Class<?>> records = new ArrayList<>();
        for (Class<?> type : sealed.getPermittedSubclasses()) {
            records.addAll(type.isRecord() ? List.of(type) : permitted(type));
        }
        return records;
    }

    private static Object record(Map<?, ?> map, RecordType type) throws ReflectiveOperationException {
        List<@Nullable Object> arguments = new ArrayList<>();
        for (Method accessor : type.accessors()) {
            Object component = map.get(accessor.getName());
            boolean sentAsNull = component == null && map.containsKey(accessor.getName());
            arguments.add(sentAsNull ? null : typed(component, accessor.getGenericReturnType()));
        }
        return type.canonical().newInstance(arguments.toArray());
    }

    @SuppressWarnings({"unchecked", "rawtypes"}) // the caller has checked that it is an enum
    private static Object constant(String name, Class type) {
        return Enum.valueOf(type, name);
    }

    private static Type argument(Type generic, int index) {
        return ((ParameterizedType) generic).getActualTypeArguments()[index];
    }
}
