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
        if (isInteger(a) && isInteger(b)) {
            long result = integers(a.longValue(), b.longValue());
            if (a instanceof Long || b instanceof Long || result != (int) result) {
                return result;
            }
            return (int) result;
        }
        double result = fractions(a.doubleValue(), b.doubleValue());
        if (a instanceof Float && b instanceof Float) {
            return (float) result;
        }
        return result;
    }

    private long integers(long a, long b) {
        try {
            return switch (this) {
                case SUM, MEAN -> Math.addExact(a, b);
                case PRODUCT -> Math.multiplyExact(a, b);
                case MIN -> Math.min(a, b);
                case MAX -> Math.max(a, b);
                case AND -> a & b;
                case OR -> a | b;
            };
        } catch (ArithmeticException e) {
            throw new InvalidInputException("the " + this + " of " + a + " and " + b + " does not fit a long", e);
        }
    }

    private double fractions(double a, double b) {
        return switch (this) {
            case SUM, MEAN -> a + b;
            case PRODUCT -> a * b;
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
            case AND, OR ->
                throw new InvalidInputException(this + " takes booleans or integers, not " + a + " and " + b);
        };
    }

    private static boolean isInteger(Number number) {
        return !(number instanceof Double
                || number instanceof Float
                || number instanceof BigDecimal
                || number instanceof BigInteger);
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
        if (challenger instanceof Number a && holder instanceof Number b && !(isInteger(a) && isInteger(b))) {
            double x = a.doubleValue();
            double y = b.doubleValue();
            return !Double.isNaN(y) && (Double.isNaN(x) || (this == MIN ? x < y : x > y));
        }
        int order;
        if (challenger instanceof Number a && holder instanceof Number b) {
            order = Long.compare(a.longValue(), b.longValue());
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
