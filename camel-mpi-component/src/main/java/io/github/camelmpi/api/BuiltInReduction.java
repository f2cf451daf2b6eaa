package io.github.camelmpi.api;

import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** The arithmetic of the built-in reductions. Integers never wrap: they widen where they can, and fail where not. */
enum BuiltInReduction implements Reduction<Object> {
    SUM,
    PRODUCT,
    MIN,
    MAX,
    MEAN,
    AND,
    OR;

    @SuppressWarnings("unchecked") // it takes any type, and returns what it took
    <T> Reduction<T> typed() {
        return (Reduction<T>) this;
    }

    @Override
    public Object combine(Object left, Object right) {
        if (left instanceof Number a && right instanceof Number b) {
            return numbers(a, b);
        }
        if (left instanceof Boolean a && right instanceof Boolean b && (this == AND || this == OR)) {
            return this == AND ? a && b : a || b;
        }
        if ((this == MIN || this == MAX) && isWhole(left) && isWhole(right)) {
            return beats(right, left) ? right : left;
        }
        return Elementwise.zip(
                this, this == MEAN ? fractional(left) : left, this == MEAN ? fractional(right) : right, this::combine);
    }

    @Override
    public Object finish(Object combined, long count) {
        if (this != MEAN) {
            return combined;
        }
        if (combined instanceof Float single) {
            return (float) (single.doubleValue() / (double) count);
        }
        if (combined instanceof Number number) {
            return number.doubleValue() / (double) count;
        }
        Object sums = fractional(combined);
        return Elementwise.zip(this, sums, sums, (sum, same) -> finish(sum, count));
    }

    private Object numbers(Number a, Number b) {
        if (isFloating(a) || isFloating(b)) {
            double result = fractions(a.doubleValue(), b.doubleValue());
            return a instanceof Float && b instanceof Float ? (Object) (float) result : (Object) result;
        }
        if (isBig(a) || isBig(b)) {
            return big(a, b);
        }
        try {
            long result = integers(a.longValue(), b.longValue());
            return a instanceof Long || b instanceof Long || result != (int) result
                    ? (Object) result
                    : (Object) (int) result;
        } catch (ArithmeticException overflow) {
            return big(a, b);
        }
    }

    private long integers(long a, long b) {
        return switch (this) {
            case SUM, MEAN -> Math.addExact(a, b);
            case PRODUCT -> Math.multiplyExact(a, b);
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
            case AND -> a & b;
            case OR -> a | b;
        };
    }

    private Number big(Number left, Number right) {
        BigDecimal a = exactly(left);
        BigDecimal b = exactly(right);
        BigDecimal result = switch (this) {
            case SUM, MEAN -> a.add(b);
            case PRODUCT -> a.multiply(b);
            case MIN -> a.min(b);
            case MAX -> a.max(b);
            case AND, OR -> throw Elementwise.unlike(this, left, right);
        };
        return left instanceof BigDecimal || right instanceof BigDecimal ? result : result.toBigInteger();
    }

    private double fractions(double a, double b) {
        return switch (this) {
            case SUM, MEAN -> a + b;
            case PRODUCT -> a * b;
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
            case AND, OR -> throw Elementwise.unlike(this, a, b);
        };
    }

    private static boolean isFloating(Number number) {
        return number instanceof Double || number instanceof Float;
    }

    private static boolean isBig(Number number) {
        return number instanceof BigDecimal || number instanceof BigInteger;
    }

    private static BigDecimal exactly(Number number) {
        return isBig(number) ? new BigDecimal(number.toString()) : BigDecimal.valueOf(number.longValue());
    }

    /** The mean of integers is not an integer, so their array becomes one of doubles. */
    private static Object fractional(Object value) {
        Class<?> element = value.getClass().getComponentType();
        if (element != int.class && element != long.class && element != short.class && element != byte.class) {
            return value;
        }
        double[] widened = new double[Array.getLength(value)];
        Arrays.setAll(widened, i -> Array.getDouble(value, i));
        return widened;
    }

    private static boolean isWhole(Object value) {
        return value instanceof Record || value instanceof Map || value instanceof Comparable;
    }

    @SuppressWarnings("unchecked") // the two have one class
    private boolean beats(Object challenger, Object holder) {
        if (challenger instanceof Number a && holder instanceof Number b && (isFloating(a) || isFloating(b))) {
            double x = a.doubleValue();
            double y = b.doubleValue();
            return !Double.isNaN(y) && (Double.isNaN(x) || (this == MIN ? x < y : x > y));
        }
        int order;
        if (challenger instanceof Number a && holder instanceof Number b) {
            order = exactly(a).compareTo(exactly(b));
        } else if (challenger instanceof Comparable && challenger.getClass() == holder.getClass()) {
            order = ((Comparable<Object>) challenger).compareTo(holder);
        } else {
            return beatsByField(challenger, holder);
        }
        return this == MIN ? order < 0 : order > 0;
    }

    private boolean beatsByField(Object challenger, Object holder) {
        Map<?, ?> held = Elementwise.fields(holder);
        Object field = held.containsKey("value")
                ? "value"
                : held.keySet().stream().findFirst().orElse(null);
        Object key = field == null ? null : Elementwise.fields(challenger).get(field);
        if (key == null || held.get(field) == null) {
            throw Elementwise.unlike(this, holder, challenger);
        }
        return beats(key, Objects.requireNonNull(held.get(field)));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
