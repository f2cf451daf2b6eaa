package io.github.camelmpi.collective.movement;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.PayloadException;
import io.github.camelmpi.collective.messaging.ProcessGroup;
import io.github.camelmpi.transport.Primitive;
import io.github.camelmpi.wire.payload.Binding;
import io.github.camelmpi.wire.payload.Payloads;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Moves values in a pattern. Arrays of numbers travel as they are, at any length; other values are encoded. */
public final class ValueMovement {

    private ValueMovement() {}

    /**
     * Returns what arrived, in the order of the senders.
     *
     * @param values this rank's, if it sends
     */
    @SuppressWarnings("unchecked") // the arrays were made for the type
    public static <T> List<T> move(ProcessGroup group, MovementPattern pattern, List<?> values, Class<T> type) {
        if (pattern.personalized() && pattern.sends(group.rank()) && values.size() != group.size()) {
            throw new InvalidInputException(pattern.call() + " has " + values.size()
                    + " shares, expected one for each of " + group.size() + " members");
        }
        Primitive numbers = Primitive.of(type.getComponentType());
        Primitive carried = numbers == null ? Primitive.BYTE : numbers;
        Buffer[] blocks = new Buffer[pattern.sends(group.rank()) ? values.size() : 0];
        Arrays.setAll(
                blocks,
                i -> numbers == null
                        ? ByteBuffer.wrap(Payloads.encode(values.get(i)))
                        : wrap(numbers, values.get(i), pattern));
        Buffer[] received = new BufferMovement(group, pattern, carried, blocks)
                .run(lengths ->
                        Arrays.stream(lengths).mapToObj(carried::allocate).toArray(Buffer[]::new));
        List<T> arrived = new ArrayList<>();
        for (int source = 0; source < received.length && pattern.receives(group.rank()); source++) {
            if (pattern.sends(source)) {
                Object array = received[source].array();
                arrived.add(numbers == null ? decode((byte[]) array, type) : (T) array);
            }
        }
        return arrived;
    }

    @SuppressWarnings("NullAway") // null arrives only where a member sent it
    public static <T> T decode(byte[] encoded, Class<T> type) {
        return Binding.bind(Payloads.decode(encoded), type);
    }

    private static Buffer wrap(Primitive numbers, @Nullable Object value, MovementPattern pattern) {
        if (value == null || value.getClass().getComponentType() != numbers.type()) {
            throw new PayloadException(pattern.call() + " was given "
                    + (value == null ? "null" : "a " + value.getClass().getSimpleName()) + ", expected an array of "
                    + numbers);
        }
        return numbers.wrap(value);
    }

    static Class<?> elementType(Object matrix, String call) {
        if (!matrix.getClass().isArray()) {
            throw new InvalidInputException(
                    call + " was given a " + matrix.getClass().getName() + ", expected an array");
        }
        return matrix.getClass().getComponentType();
    }

    /** The members' matrices side by side. A matrix is an array of one row after another. */
    public static Object concatenate(ProcessGroup group, Object matrix, int rows) {
        Class<?> element = elementType(matrix, "concatenate");
        if (element.isArray()) {
            throw new InvalidInputException("concatenate was given a "
                    + matrix.getClass().getSimpleName() + ", expected a flat array that holds one row after another");
        }
        int length = Array.getLength(matrix);
        if (rows < 0 || (rows == 0 ? length : length % rows) != 0) {
            throw new InvalidInputException("concatenate cannot make " + rows + " rows of " + length + " elements");
        }
        String call = "concatenate of " + rows + " rows of " + element.getSimpleName();
        List<?> parts = move(group, MovementPattern.allGather(call), List.of(matrix), matrix.getClass());
        Object joined = Array.newInstance(
                element,
                BufferMovement.arrayLength(
                        parts.stream().mapToLong(Array::getLength).sum(), call));
        int filled = 0;
        for (int row = 0; row < rows; row++) {
            for (Object part : parts) {
                int width = Array.getLength(part) / rows;
                System.arraycopy(part, row * width, joined, filled, width);
                filled += width;
            }
        }
        return joined;
    }
}
