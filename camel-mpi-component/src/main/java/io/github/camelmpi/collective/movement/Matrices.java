package io.github.camelmpi.collective.movement;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.collective.messaging.ProcessGroup;
import java.lang.reflect.Array;
import java.util.List;

/** Matrices that are kept in an array, one row after another. */
public final class Matrices {

    private Matrices() {}

    static Class<?> elementType(Object matrix, String call) {
        if (!matrix.getClass().isArray()) {
            throw new InvalidInputException(
                    call + " was given a " + matrix.getClass().getName() + ", expected an array");
        }
        return matrix.getClass().getComponentType();
    }

    /** The members' matrices side by side. */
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
        List<?> parts = ValueMovement.move(group, MovementPattern.allGather(call), List.of(matrix), matrix.getClass());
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
