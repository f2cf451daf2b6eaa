package io.github.camelmpi.sweep.value;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The three forms of a choice, which is anything that JSON can hold. They differ only in their fractions. Whole numbers
 * are always a {@link Long}, or a {@link BigInteger} beyond that, and lists and maps are immutable.
 */
public final class ChoiceForms {

    public static final int DEEPEST = 50;

    /** Reading a number takes the square of its length. */
    public static final int LONGEST_NUMBER = 1000;

    private ChoiceForms() {}

    /** @throws NumberFormatException if the text is no decimal number, or is too long */
    public static BigDecimal parse(String text) {
        if (text.length() > LONGEST_NUMBER) {
            throw new NumberFormatException("more than " + LONGEST_NUMBER + " digits");
        }
        return new BigDecimal(text.strip());
    }

    /**
     * The form for programs and files, in which a {@link BigDecimal} keeps its digits: 3.10.
     *
     * @throws IllegalArgumentException saying why JSON cannot hold the value
     */
    public static @Nullable Object written(@Nullable Object value) {
        return copy(value, UnaryOperator.identity(), 0);
    }

    /** The form for Java, with a {@link Double} wherever that is the same number: 3.1. */
    public static @Nullable Object plain(@Nullable Object value) {
        return copy(value, fraction -> fitsDouble(fraction) ? fraction.doubleValue() : fraction, 0);
    }

    /** The form that tells choices apart, with only BigDecimals: 3.1 differs from 3.10, but not from 31e-1. */
    public static @Nullable Object exact(@Nullable Object value) {
        return copy(value, fraction -> fraction instanceof Double number ? decimal(number) : fraction, 0);
    }

    /** Whether the nearest double stands for this very number. */
    public static boolean fitsDouble(Number number) {
        double nearest = number.doubleValue();
        return number instanceof Double
                || (Double.isFinite(nearest) && decimal(nearest).compareTo(new BigDecimal(number.toString())) == 0);
    }

    /** Not {@code Double.toString}, whose digits changed in JDK 19. */
    private static BigDecimal decimal(double number) {
        BigDecimal digits = new BigDecimal(NumberOutput.toString(number, true)).stripTrailingZeros();
        return digits.scale() > 0 ? digits : digits.setScale(1);
    }

    private static @Nullable Object copy(@Nullable Object value, UnaryOperator<Number> fractions, int depth) {
        if (depth > DEEPEST) {
            throw new IllegalArgumentException("a choice nests more than " + DEEPEST + " deep");
        }
        if (value == null || value instanceof Boolean) {
            return value;
        }
        if (value instanceof ScalarLiteral literal) {
            return copy(literal.value(), fractions, depth);
        }
        if (value instanceof CharSequence) {
            return value.toString();
        }
        if (value instanceof Number number) {
            return number(number, fractions);
        }
        if (value instanceof Map<?, ?> map) {
            Map<String, @Nullable Object> fields = new LinkedHashMap<>();
            map.forEach((key, field) -> fields.put(String.valueOf(key), copy(field, fractions, depth + 1)));
            return Collections.unmodifiableMap(fields);
        }
        Object array = value instanceof Collection<?> elements ? elements.toArray() : value;
        if (!array.getClass().isArray()) {
            throw new IllegalArgumentException(
                    "a " + value.getClass().getName() + " is no choice; use text, numbers, booleans, lists or maps");
        }
        return IntStream.range(0, Array.getLength(array))
                .mapToObj(index -> copy(Array.get(array, index), fractions, depth + 1))
                .toList();
    }

    private static Number number(Number number, UnaryOperator<Number> fractions) {
        if (number instanceof Long || number instanceof Integer) {
            return number.longValue();
        }
        if (number instanceof BigInteger whole) {
            return whole.bitLength() < Long.SIZE ? Long.valueOf(whole.longValue()) : whole;
        }
        if (!Double.isFinite(number.doubleValue())) {
            throw new IllegalArgumentException("\"" + number + "\" is not a finite number");
        }
        if (number instanceof BigDecimal decimal) {
            // Without a point, JSON would make it a whole number.
            return fractions.apply(decimal.scale() == 0 ? decimal.setScale(1) : decimal);
        }
        // Through its text, so that 0.1f is 0.1; adding zero turns -0.0 into 0.0.
        return fractions.apply(Double.parseDouble(number.toString()) + 0.0);
    }
}
