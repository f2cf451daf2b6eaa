package io.github.camelmpi.sweep.space;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.hipparchus.distribution.continuous.NormalDistribution;
import org.jspecify.annotations.Nullable;

/**
 * A numeric parameter between two bounds, both included. Equal bounds fix it.
 *
 * @param frequency the number of grid points, or {@link #NO_FREQUENCY}
 */
public record Range(String name, Domain domain, ValueType type, double low, double high, int frequency)
        implements Parameter {

    public static final int NO_FREQUENCY = 0;

    private static final int LARGEST_FREQUENCY = 1_000_000;
    private static final int LARGEST_IMPLIED_GRID = 100;
    /** Up to here a double holds every whole number, and the edges of their cells. */
    private static final double LARGEST_INTEGER = 0x1p52;

    private static final NormalDistribution BELL = new NormalDistribution(0.5, 1.0 / 6);
    private static final double BELL_TAIL = BELL.cumulativeProbability(0);

    public Range {
        ParameterParser declaration = new ParameterParser(name);
        String bounds = "[" + plain(low) + ", " + plain(high) + "]";
        if (domain == Domain.CATEGORICAL) {
            throw declaration.refusal("a categorical domain has choices, not bounds");
        }
        if (type != ValueType.FLOAT && type != ValueType.INT) {
            throw declaration.refusal("a " + domain + " domain has type float or int; " + type + " is categorical");
        }
        if (!Double.isFinite(high - low)) {
            throw declaration.refusal("the bounds " + bounds + " are not a finite distance apart");
        }
        if (low > high) {
            throw declaration.refusal("the bounds " + bounds + " are reversed; put the lower one first");
        }
        if (domain == Domain.LOGUNIFORM && low <= 0) {
            throw declaration.refusal("a loguniform domain must stay above 0, but its bounds are " + bounds
                    + "; write values, not exponents, such as [1e-5, 1]");
        }
        if (type == ValueType.INT) {
            low = Math.ceil(low);
            high = Math.floor(high);
            if (low > high) {
                throw declaration.refusal("there is no whole number in " + bounds);
            }
            if (Math.max(-low, high) >= LARGEST_INTEGER) {
                throw declaration.refusal("the bounds " + bounds + " are too large for type int, which ends at 2^52");
            }
        }
        // Adding zero turns -0.0 into 0.0, so that equal points are equal objects.
        low += 0.0;
        high += 0.0;
        if (frequency != NO_FREQUENCY) {
            checkFrequency(declaration, frequency, low == high);
        }
    }

    /** This range with a number of grid points. */
    Range withFrequency(long points) {
        checkFrequency(new ParameterParser(name), points, low == high);
        return new Range(name, domain, type, low, high, (int) points);
    }

    @Override
    public long size() {
        return type == ValueType.INT || low == high ? (long) (high - low) + 1 : UNCOUNTABLE;
    }

    @Override
    public Object value(long index) {
        return typed(low + (double) index);
    }

    @Override
    public Object valueAt(double position) {
        return typed(between(low - margin(), high + margin(), position));
    }

    @Override
    public double positionOf(@Nullable Object value) {
        double from = scaled(low - margin());
        double width = scaled(high + margin()) - from;
        return width == 0 ? 0.5 : (scaled(((Number) Objects.requireNonNull(value)).doubleValue()) - from) / width;
    }

    @Override
    public Object quantile(double share) {
        return domain == Domain.NORMAL ? typed(between(low, high, bellQuantile(share))) : valueAt(share);
    }

    @Override
    public List<Object> grid() {
        if (frequency == NO_FREQUENCY && size() > LARGEST_IMPLIED_GRID) {
            throw new ParameterParser(name).refusal("a grid needs its frequency, the number of points on this axis");
        }
        if (frequency == NO_FREQUENCY || low == high) {
            return LongStream.range(0, size()).mapToObj(this::value).toList();
        }
        return IntStream.range(0, frequency)
                .mapToObj(index -> gridValue(index / (frequency - 1.0)))
                .distinct()
                .toList();
    }

    @Override
    public Object accept(@Nullable Object value) {
        ParameterParser declaration = new ParameterParser(name);
        Number number = (Number) declaration.value(type, value);
        if (number.doubleValue() < low || number.doubleValue() > high) {
            throw declaration.refusal(value + " is outside its bounds [" + plain(low) + ", " + plain(high) + "]");
        }
        return number;
    }

    /** Rounds the noise of the arithmetic away, so that a grid has 0.001 and not 0.0010000000000000002. */
    private Object gridValue(double share) {
        double exact = between(low, high, domain == Domain.NORMAL ? bellQuantile(share) : share);
        if (share == 0 || share == 1) {
            return typed(exact);
        }
        double noise = 1e-10 * (domain == Domain.LOGUNIFORM ? exact * Math.min(1, high / low - 1) : high - low);
        double rounded = Math.abs(exact) < noise
                ? 0
                : BigDecimal.valueOf(exact).round(new MathContext(13)).doubleValue();
        return typed(Math.abs(rounded - exact) < noise ? rounded : exact);
    }

    /** Half a cell beyond each bound makes the two ends as likely as the whole numbers between them. */
    private double margin() {
        return type == ValueType.INT ? 0.5 : 0;
    }

    private double between(double from, double to, double share) {
        if (share <= 0 || share >= 1) {
            return share <= 0 ? from : to;
        }
        double mixed = scaled(from) + share * (scaled(to) - scaled(from));
        return domain == Domain.LOGUNIFORM ? Math.exp(mixed) : mixed;
    }

    private double scaled(double value) {
        return domain == Domain.LOGUNIFORM ? Math.log(value) : value;
    }

    private Object typed(double value) {
        double inside = Math.max(low, Math.min(high, value));
        if (type == ValueType.INT) {
            return Math.round(inside);
        }
        return inside + 0.0;
    }

    private static double bellQuantile(double share) {
        return share <= 0 || share >= 1
                ? share
                : BELL.inverseCumulativeProbability(BELL_TAIL + share * (1 - 2 * BELL_TAIL));
    }

    private static void checkFrequency(ParameterParser declaration, long points, boolean fixed) {
        if (points < (fixed ? 1 : 2) || points > LARGEST_FREQUENCY) {
            throw declaration.refusal("frequency is " + points + ", expected 2 to " + LARGEST_FREQUENCY
                    + " grid points, both ends included");
        }
    }

    static String plain(double bound) {
        return bound == Math.rint(bound) && Math.abs(bound) < 1e15
                ? Long.toString((long) bound)
                : Double.toString(bound);
    }
}
