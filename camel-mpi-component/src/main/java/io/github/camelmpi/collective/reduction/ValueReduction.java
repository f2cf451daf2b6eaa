package io.github.camelmpi.collective.reduction;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.Reduction;
import io.github.camelmpi.collective.messaging.ProcessGroup;
import io.github.camelmpi.collective.movement.MovementPattern;
import io.github.camelmpi.collective.movement.ValueMovement;
import io.github.camelmpi.transport.Primitive;
import io.github.camelmpi.wire.payload.Payloads;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A reduction of values. Where a built-in one meets only numbers, they are combined as flat primitives. Otherwise the
 * function runs in Java: on every member if the values fit inline in the agreement, else once, from member to member.
 */
public final class ValueReduction<T> {

    private static final String CHAIN = "chain";
    private static final List<Class<?>> COLLECTIONS = List.of(List.class, Set.class, Map.class);

    private final ProcessGroup group;
    private final ReductionScope scope;
    private final Reduction<T> reduction;
    private final @Nullable BuiltInOperator operator;
    private final Class<?> type;
    private final @Nullable Datatype datatype;
    private final int count;

    private ValueReduction(ProcessGroup group, ReductionScope scope, Reduction<T> reduction, Class<?> type) {
        this.group = group;
        this.scope = scope;
        this.reduction = reduction;
        this.operator = BuiltInOperator.of(reduction);
        this.type = type;
        this.datatype = Datatype.OF_CLASS.get(type).orElse(null);
        this.count = scope.count(group.rank(), group.size());
    }

    /** This member's result, or null if it gets none. */
    @SuppressWarnings("unchecked") // every path makes a value of the class that it was given
    public static <T> @Nullable T run(
            ProcessGroup group, ReductionScope scope, Reduction<T> reduction, @Nullable T value) {
        if (value == null) {
            throw new InvalidInputException("cannot reduce null");
        }
        ValueReduction<T> run = new ValueReduction<>(group, scope, reduction, commonType(value));
        Object result = run.reduce(value);
        return run.count == 0 ? null : (T) result;
    }

    /** Members may hold different kinds of list, set or map. */
    private static Class<?> commonType(Object value) {
        for (Class<?> collection : COLLECTIONS) {
            if (collection.isInstance(value)) {
                return collection;
            }
        }
        return value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass();
    }

    private @Nullable Object reduce(T value) {
        if (operator == null) {
            return inJava(value);
        }
        Primitive single = value instanceof Number
                ? Primitive.of(MethodType.methodType(type).unwrap().returnType())
                : null;
        if (single != null) {
            Buffer one = single.allocate(1);
            Array.set(one.array(), 0, value);
            BufferReduction.run(group, scope, operator, one);
            return Array.get(one.array(), 0);
        }
        if (datatype instanceof Datatype.Contiguous numbers) {
            Primitive element = numbers.type();
            Buffer copy = element.copy(element.wrap(value), element.allocate(Array.getLength(value)));
            BufferReduction.run(group, scope, operator, copy);
            return copy.array();
        }
        // The least or greatest record wins as a whole, so its numbers cannot be combined one by one.
        return datatype == null || operator == BuiltInOperator.MIN || operator == BuiltInOperator.MAX
                ? inJava(value)
                : flat(datatype, operator, value);
    }

    private @Nullable Object flat(Datatype layout, BuiltInOperator builtIn, T value) {
        PackedValue flat = layout.flatten(value);
        group.agree(scope.call(builtIn, type.getTypeName() + flat.describeLengths()));
        flat.numbers().forEach(numbers -> BufferReduction.run(group, scope, builtIn, numbers));
        return count == 0 ? null : layout.read(flat);
    }

    private @Nullable Object inJava(T value) {
        String call = scope.call(operator == null ? "a function" : operator, type.getTypeName());
        if (COLLECTIONS.contains(type)) {
            checkElements(value);
        }
        byte[] encoded = encode(value);
        ByteBuffer[] contributions = group.agree(call, encoded.length <= group.inlineBytes() ? encoded : new byte[0]);
        if (!Arrays.stream(contributions).allMatch(ByteBuffer::hasRemaining)) {
            return pipelined(call, encoded);
        }
        List<T> values = new ArrayList<>();
        for (int member = 0; member < count; member++) {
            byte[] inlined = new byte[contributions[member].remaining()];
            contributions[member].get(inlined);
            values.add(decode(inlined));
        }
        return count == 0 ? null : reduction.fold(values);
    }

    /** A collection does not say what class its elements have, so a record in one would arrive as a map. */
    private void checkElements(Object collection) {
        if (collection instanceof Map<?, ?> map) {
            checkElements(map.keySet());
            checkElements(map.values());
            return;
        }
        for (Object element : (Collection<?>) collection) {
            if (element instanceof List || element instanceof Map) {
                checkElements(element);
            } else if (element != null && !keepsItsClass(element)) {
                throw new InvalidInputException("cannot reduce a " + type.getSimpleName() + " that holds a "
                        + element.getClass().getTypeName() + ", which would lose its class on the way:"
                        + " use an array, or a record that declares the " + type.getSimpleName() + "'s type");
            }
        }
    }

    private static boolean keepsItsClass(Object element) {
        Class<?> component = element.getClass().getComponentType();
        return element instanceof Number
                || element instanceof String
                || element instanceof Boolean
                || element instanceof Character
                || (component != null && component.isPrimitive());
    }

    /** No member holds more than two values at a time. */
    private @Nullable T pipelined(String call, byte[] own) {
        int rank = group.rank();
        int last = group.size() - 1;
        byte[] before = rank == 0 ? null : group.receive(rank - 1, CHAIN, call);
        byte[] upTo = before == null ? own : encode(reduction.combine(decode(before), decode(own)));
        if (rank < last) {
            group.send(rank + 1, CHAIN, call, upTo);
        }
        byte[] combined = scope.isExclusive() ? before : upTo;
        if (!scope.isScan()) {
            MovementPattern pattern = new MovementPattern(call, last, scope.root(), false);
            combined = ValueMovement.move(group, pattern, List.of(upTo), byte[].class).stream()
                    .findFirst()
                    .orElse(null);
        }
        return combined == null ? null : reduction.finish(decode(combined), count);
    }

    private byte[] encode(@Nullable T value) {
        if (value == null) {
            throw new InvalidInputException("the reduction returned null");
        }
        return datatype == null
                ? Payloads.encode(value)
                : datatype.flatten(value).encode();
    }

    @SuppressWarnings("unchecked") // the members agreed on the type
    private T decode(byte[] encoded) {
        return (T)
                (datatype == null ? ValueMovement.decode(encoded, type) : datatype.read(PackedValue.decode(encoded)));
    }
}
