package io.github.camelmpi.collective.reduction;

import static java.util.Objects.requireNonNull;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.Reduction;
import io.github.camelmpi.transport.Primitive;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** The built-in reductions on buffers whose position is 0, with the results that they give on single values. */
@SuppressWarnings("ImmutableEnumChecker") // its fields are stateless
public enum BuiltInOperator {
    SUM(Reduction.sum(), Math::addExact, Double::sum),
    PRODUCT(Reduction.product(), Math::multiplyExact, (a, b) -> a * b),
    MIN(Reduction.min(), Math::min, Math::min),
    MAX(Reduction.max(), Math::max, Math::max),
    MEAN(Reduction.mean(), null, Double::sum),
    AND(Reduction.and(), (a, b) -> a & b, null),
    OR(Reduction.or(), (a, b) -> a | b, null);

    private static final BuiltInOperator[] ALL = values();

    private final Reduction<?> reduction;
    private final @Nullable LongBinaryOperator onIntegers;
    private final @Nullable DoubleBinaryOperator onFloats;

    BuiltInOperator(
            Reduction<?> reduction, @Nullable LongBinaryOperator onIntegers, @Nullable DoubleBinaryOperator onFloats) {
        this.reduction = reduction;
        this.onIntegers = onIntegers;
        this.onFloats = onFloats;
    }

    /** The operator of a built-in reduction, or null for a user's own. */
    public static @Nullable BuiltInOperator of(Reduction<?> reduction) {
        for (BuiltInOperator operator : ALL) {
            if (operator.reduction.equals(reduction)) {
                return operator;
            }
        }
        return null;
    }

    void checkTakes(Primitive type) {
        if (isFloatingPoint(type) ? onFloats == null : onIntegers == null) {
            throw new InvalidInputException(reduction + " does not take " + type + " values here, expected "
                    + (isFloatingPoint(type) ? "integers or booleans" : "floats or doubles"));
        }
    }

    boolean canOverflow(Primitive type) {
        return !isFloatingPoint(type) && (this == SUM || this == PRODUCT);
    }

    /** Sets {@code result}, which may be either operand. Returns false if an integer did not fit. */
    boolean combine(Buffer left, Buffer right, Buffer result) {
        if (result instanceof DoubleBuffer doubles && addsInBulk(result)) {
            add((DoubleBuffer) left, (DoubleBuffer) right, doubles);
        } else if (result instanceof FloatBuffer floats && addsInBulk(result)) {
            add((FloatBuffer) left, (FloatBuffer) right, floats);
        } else if (result instanceof DoubleBuffer doubles) {
            combine((DoubleBuffer) left, (DoubleBuffer) right, doubles);
        } else if (result instanceof FloatBuffer floats) {
            combine((FloatBuffer) left, (FloatBuffer) right, floats);
        } else {
            return combineIntegers(left, right, result);
        }
        return true;
    }

    /** Turns the combination of {@code count} members into the result. */
    void finish(Buffer combined, int count) {
        for (int i = 0; this == MEAN && i < combined.limit(); i++) {
            if (combined instanceof DoubleBuffer doubles) {
                doubles.put(i, doubles.get(i) / count);
            } else if (combined instanceof FloatBuffer floats) {
                floats.put(i, (float) (floats.get(i) / (double) count));
            }
        }
    }

    private void combine(DoubleBuffer left, DoubleBuffer right, DoubleBuffer result) {
        DoubleBinaryOperator function = requireNonNull(onFloats);
        for (int i = 0, length = result.limit(); i < length; i++) {
            result.put(i, function.applyAsDouble(left.get(i), right.get(i)));
        }
    }

    private void combine(FloatBuffer left, FloatBuffer right, FloatBuffer result) {
        DoubleBinaryOperator function = requireNonNull(onFloats);
        for (int i = 0, length = result.limit(); i < length; i++) {
            result.put(i, (float) function.applyAsDouble(left.get(i), right.get(i)));
        }
    }

    /** Large sums get a loop that sees only direct buffers, since the JIT makes it much slower once it has seen others. */
    private boolean addsInBulk(Buffer result) {
        return (this == SUM || this == MEAN) && result.isDirect();
    }

    private static void add(DoubleBuffer left, DoubleBuffer right, DoubleBuffer result) {
        for (int i = 0, length = result.limit(); i < length; i++) {
            result.put(i, left.get(i) + right.get(i));
        }
    }

    private static void add(FloatBuffer left, FloatBuffer right, FloatBuffer result) {
        for (int i = 0, length = result.limit(); i < length; i++) {
            result.put(i, left.get(i) + right.get(i));
        }
    }

    private boolean combineIntegers(Buffer left, Buffer right, Buffer result) {
        LongBinaryOperator function = requireNonNull(onIntegers);
        try {
            for (int i = 0; i < result.limit(); i++) {
                long value = function.applyAsLong(get(left, i), get(right, i));
                put(result, i, value);
                if (get(result, i) != value) {
                    return false;
                }
            }
            return true;
        } catch (ArithmeticException overflow) {
            return false;
        }
    }

    private static long get(Buffer integers, int index) {
        if (integers instanceof LongBuffer longs) {
            return longs.get(index);
        }
        if (integers instanceof IntBuffer ints) {
            return ints.get(index);
        }
        return integers instanceof ShortBuffer shorts ? shorts.get(index) : ((ByteBuffer) integers).get(index);
    }

    private static void put(Buffer integers, int index, long value) {
        if (integers instanceof LongBuffer longs) {
            longs.put(index, value);
        } else if (integers instanceof IntBuffer ints) {
            ints.put(index, (int) value);
        } else if (integers instanceof ShortBuffer shorts) {
            shorts.put(index, (short) value);
        } else {
            ((ByteBuffer) integers).put(index, (byte) value);
        }
    }

    private static boolean isFloatingPoint(Primitive type) {
        return type == Primitive.FLOAT || type == Primitive.DOUBLE;
    }

    @Override
    public String toString() {
        return reduction.toString();
    }
}
