package io.github.camelmpi.collective.reduction;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.transport.Primitive;
import io.github.camelmpi.wire.payload.RecordType;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the values of a class that holds only numbers, in records and arrays to any depth, become a {@link PackedValue}. */
sealed interface Datatype {

    ClassValue<Optional<Datatype>> OF_CLASS = new ClassValue<>() {
        @Override
        protected Optional<Datatype> computeValue(Class<?> type) {
            return Optional.ofNullable(of(type, List.of()));
        }
    };

    void write(Object value, PackedValue flat);

    Object read(PackedValue flat);

    default PackedValue flatten(Object value) {
        PackedValue flat = new PackedValue();
        write(value, flat);
        return flat;
    }

    private static @Nullable Datatype of(Class<?> type, List<Class<?>> enclosing) {
        Primitive number = Primitive.of(type);
        if (number != null) {
            return new Scalar(number);
        }
        if (type.isArray()) {
            Datatype element = of(type.getComponentType(), enclosing);
            if (element instanceof Scalar single) {
                return new Contiguous(single.type());
            }
            return element == null ? null : new ArrayOf(type.getComponentType(), element);
        }
        return type.isRecord() && !enclosing.contains(type) ? ofRecord(type, enclosing) : null;
    }

    private static @Nullable Datatype ofRecord(Class<?> type, List<Class<?>> enclosing) {
        RecordType record = RecordType.of(type);
        List<Datatype> components = new ArrayList<>();
        for (Method accessor : record.accessors()) {
            Datatype component = of(
                    accessor.getReturnType(),
                    Stream.concat(enclosing.stream(), Stream.of(type)).toList());
            if (component == null) {
                return null;
            }
            components.add(component);
        }
        return record.accessible() ? new Struct(record.canonical(), record.accessors(), components) : null;
    }

    private static Object present(@Nullable Object part, Object whole) {
        if (part == null) {
            throw new InvalidInputException(
                    "cannot reduce a " + whole.getClass().getSimpleName() + " that holds null");
        }
        return part;
    }

    record Scalar(Primitive type) implements Datatype {
        @Override
        public void write(Object value, PackedValue flat) {
            flat.put(type, value);
        }

        @Override
        public Object read(PackedValue flat) {
            return flat.next(type);
        }
    }

    record Contiguous(Primitive type) implements Datatype {
        @Override
        public void write(Object value, PackedValue flat) {
            flat.putLength(Array.getLength(value));
            flat.putAll(type, value);
        }

        @Override
        public Object read(PackedValue flat) {
            return flat.next(type, flat.nextLength());
        }
    }

    record ArrayOf(Class<?> type, Datatype element) implements Datatype {
        @Override
        public void write(Object value, PackedValue flat) {
            Object[] elements = (Object[]) value;
            flat.putLength(elements.length);
            for (Object each : elements) {
                element.write(present(each, value), flat);
            }
        }

        @Override
        public Object read(PackedValue flat) {
            Object[] elements = (Object[]) Array.newInstance(type, flat.nextLength());
            Arrays.setAll(elements, i -> element.read(flat));
            return elements;
        }
    }

    record Struct(Constructor<?> canonical, List<Method> accessors, List<Datatype> components) implements Datatype {
        @Override
        public void write(Object value, PackedValue flat) {
            try {
                for (int i = 0; i < accessors.size(); i++) {
                    components.get(i).write(present(accessors.get(i).invoke(value), value), flat);
                }
            } catch (ReflectiveOperationException e) {
                throw failed("read", e);
            }
        }

        @Override
        public Object read(PackedValue flat) {
            Object[] arguments = new Object[components.size()];
            Arrays.setAll(arguments, i -> components.get(i).read(flat));
            try {
                return canonical.newInstance(arguments);
            } catch (ReflectiveOperationException e) {
                throw failed("make", e);
            }
        }

        private InvalidInputException failed(String action, ReflectiveOperationException e) {
            Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
            return new InvalidInputException("cannot " + action + " a " + canonical.getName() + ": " + cause, cause);
        }
    }
}
