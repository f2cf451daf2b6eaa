package io.github.camelmpi.api;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Pairs the elements of two arrays, lists, maps or records, and builds another of the same shape from the pairs. */
record Elementwise(BuiltInReduction reduction, BinaryOperator<Object> function) {

    static Object zip(BuiltInReduction reduction, Object left, Object right, BinaryOperator<Object> function) {
        Elementwise pairs = new Elementwise(reduction, function);
        boolean oneClass = left.getClass() == right.getClass();
        if (oneClass && left.getClass().isArray() && Array.getLength(left) == Array.getLength(right)) {
            return pairs.arrays(left, right);
        }
        if (left instanceof List<?> a && right instanceof List<?> b && a.size() == b.size()) {
            return pairs.lists(a, b);
        }
        if (left instanceof Map<?, ?> a
                && right instanceof Map<?, ?> b
                && a.keySet().equals(b.keySet())) {
            return pairs.maps(a, b);
        }
        if (oneClass && left instanceof Record) {
            return pairs.record(left.getClass(), pairs.maps(fields(left), fields(right)));
        }
        throw unlike(reduction, left, right);
    }

    /** A map itself, a record's components by name, or nothing. */
    static Map<?, ?> fields(Object value) {
        if (!(value instanceof Record)) {
            return value instanceof Map<?, ?> map ? map : Map.of();
        }
        Map<String, Object> fields = new LinkedHashMap<>();
        try {
            for (RecordComponent component : value.getClass().getRecordComponents()) {
                Method accessor = component.getAccessor();
                accessor.setAccessible(true);
                fields.put(component.getName(), accessor.invoke(value));
            }
        } catch (ReflectiveOperationException e) {
            throw new InvalidInputException("cannot read a " + value.getClass().getName(), e);
        }
        return fields;
    }

    static InvalidInputException unlike(BuiltInReduction reduction, @Nullable Object left, @Nullable Object right) {
        return new InvalidInputException(
                "cannot take the " + reduction + " of " + describe(left) + " and " + describe(right));
    }

    private static String describe(@Nullable Object value) {
        if (value instanceof List<?> list) {
            return "a list of " + list.size();
        }
        if (value instanceof Map<?, ?> map) {
            return "a map of " + map.keySet();
        }
        if (value == null) {
            return "null";
        }
        return value.getClass().getSimpleName() + (value.getClass().isArray() ? " of " + Array.getLength(value) : "");
    }

    private Object apply(@Nullable Object left, @Nullable Object right) {
        if (left == null || right == null) {
            throw unlike(reduction, left, right);
        }
        return function.apply(left, right);
    }

    private Object arrays(Object left, Object right) {
        Class<?> element = left.getClass().getComponentType();
        int length = Array.getLength(left);
        Object result = Array.newInstance(element, length);
        for (int i = 0; i < length; i++) {
            Array.set(result, i, narrow(apply(Array.get(left, i), Array.get(right, i)), element));
        }
        return result;
    }

    private List<Object> lists(List<?> left, List<?> right) {
        List<Object> result = new ArrayList<>(left.size());
        Iterator<?> others = right.iterator();
        left.forEach(element -> result.add(apply(element, others.next())));
        return result;
    }

    private Map<Object, Object> maps(Map<?, ?> left, Map<?, ?> right) {
        Map<Object, Object> result = new LinkedHashMap<>();
        left.forEach((key, element) -> result.put(key, apply(element, right.get(key))));
        return result;
    }

    private Object record(Class<?> type, Map<Object, Object> fields) {
        Class<?>[] types = Arrays.stream(type.getRecordComponents())
                .map(RecordComponent::getType)
                .toArray(Class<?>[]::new);
        Object[] arguments = fields.values().toArray();
        Arrays.setAll(arguments, i -> narrow(arguments[i], types[i]));
        try {
            Constructor<?> canonical = type.getDeclaredConstructor(types);
            canonical.setAccessible(true);
            return canonical.newInstance(arguments);
        } catch (ReflectiveOperationException e) {
            throw new InvalidInputException("the " + reduction + " is not a valid " + type.getName(), e);
        }
    }

    /** The value as the element or component that has to hold it. */
    private Object narrow(Object value, Class<?> type) {
        if (type == byte.class && value instanceof Integer small && small == small.byteValue()) {
            return small.byteValue();
        }
        if (type == short.class && value instanceof Integer small && small == small.shortValue()) {
            return small.shortValue();
        }
        if (!MethodType.methodType(type).wrap().returnType().isInstance(value)) {
            throw new InvalidInputException(
                    "the " + reduction + ", " + (value instanceof Number ? value : describe(value))
                            + ", does not fit the type " + type.getSimpleName());
        }
        return value;
    }
}
