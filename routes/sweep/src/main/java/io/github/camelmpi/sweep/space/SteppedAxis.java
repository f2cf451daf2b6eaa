package io.github.camelmpi.sweep.space;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A range's lower bound and every whole number of steps above it, in decimal arithmetic: 0.1 and two steps of 0.1 is 0.3. */
final class SteppedAxis implements Axis {

    private static final long MOST_VALUES = 1L << 40;
    private static final int LARGEST_IMPLIED_GRID = 10_000;

    private final Range range;
    private final BigDecimal low;
    private final BigDecimal step;
    private final long size;

    /** The range with half a step beyond each end, which makes the ends as likely as the values between them. */
    private final Range cells;

    SteppedAxis(Range range, double step) {
        this.range = range;
        this.step = BigDecimal.valueOf(step);
        low = BigDecimal.valueOf(range.low());
        size = BigDecimal.valueOf(range.high())
                        .subtract(low)
                        .divide(this.step, 0, RoundingMode.FLOOR)
                        .longValueExact()
                + 1;

        double from = range.low() - (range.domain() == Domain.LOGUNIFORM ? Math.min(step, range.low()) : step) / 2;
        cells = new Range(
                range.name(), range.domain(), ValueType.FLOAT, from, number(size - 1) + step / 2, Range.NO_FREQUENCY);
    }

    /** Refuses a step that does not suit the range. */
    static void check(Range range, double step) {
        ParameterParser declaration = new ParameterParser(range.name());
        String given = "step is " + Range.plain(step);
        boolean whole = range.type() == ValueType.INT;
        double steps = (range.high() - range.low()) / step;
        if (!(step > 0 && Double.isFinite(step)) || (whole && step != Math.rint(step))) {
            throw declaration.refusal(given + ", expected " + (whole ? "a whole number" : "a number") + " above 0");
        }
        if (steps > MOST_VALUES) {
            throw declaration.refusal(given + ", which is too fine for its bounds; leave it out");
        }
        if (steps > 0 && steps < 1 - 1e-9) {
            throw declaration.refusal(given + ", which is more than the distance of its bounds");
        }
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public Object value(long index) {
        if (range.type() == ValueType.INT) {
            return Math.round(number(index));
        }
        return number(index);
    }

    @Override
    public Object valueAt(double position) {
        return nearest(cells.valueAt(position));
    }

    @Override
    public double positionOf(@Nullable Object value) {
        return cells.positionOf(value);
    }

    @Override
    public Object quantile(double share) {
        return nearest(cells.quantile(share));
    }

    @Override
    public List<Object> grid() {
        return range.frequency() == Range.NO_FREQUENCY && size <= LARGEST_IMPLIED_GRID
                ? LongStream.range(0, size).mapToObj(this::value).toList()
                : range.grid().stream().map(this::nearest).distinct().toList();
    }

    @Override
    public Object accept(@Nullable Object value) {
        Object number = range.accept(value);
        Object nearest = nearest(number);
        if (!nearest.equals(number)) {
            throw new ParameterParser(range.name())
                    .refusal(value + " lies between its steps; the nearest is " + nearest);
        }
        return nearest;
    }

    private double number(long index) {
        return low.add(step.multiply(BigDecimal.valueOf(index))).doubleValue();
    }

    private Object nearest(Object number) {
        long index = Math.round((((Number) number).doubleValue() - range.low()) / step.doubleValue());
        return value(Math.max(0, Math.min(size - 1, index)));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof SteppedAxis axis && range.equals(axis.range) && step.equals(axis.step);
    }

    @Override
    public int hashCode() {
        return Objects.hash(range, step);
    }
}
