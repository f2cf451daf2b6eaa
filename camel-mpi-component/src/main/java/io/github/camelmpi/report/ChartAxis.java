package io.github.camelmpi.report;

import io.github.camelmpi.support.Durations;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A chart's axis: where a value lies on it, and where its labels go.
 *
 * @param low the value at its start, or that value's logarithm
 * @param high the same for its end
 */
public record ChartAxis(double low, double high, boolean logarithmic, List<Tick> ticks) {

    public record Tick(double value, String label) {}

    private static final int TICKS = 6;
    private static final MathContext DIGITS = new MathContext(12);
    private static final long[] CLOCK_STEPS = {15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10800, 21600, 43200};

    /** From 0 at the start to 1 at the end; beyond them for a value that is off the chart. */
    public double position(double value) {
        return ((logarithmic ? Math.log10(value) : value) / 2 - low / 2) / (high / 2 - low / 2);
    }

    public boolean shows(double value) {
        return Math.abs(position(value) - 0.5) <= 0.5001;
    }

    public static ChartAxis linear(double low, double high, boolean whole) {
        if (high / 2 - low / 2 <= Math.max(Math.abs(low) * 1e-11, 1e-300)) {
            double margin = whole || Math.abs(low) < 1e-290 ? 1 : Math.abs(low) / 10;
            return linear(Math.max(low - margin, -Double.MAX_VALUE), Math.min(high + margin, Double.MAX_VALUE), whole);
        }
        double step = Math.max(whole ? 1 : 0, roundStep(high / TICKS - low / TICKS));
        List<Tick> ticks = new ArrayList<>();
        for (long i = (long) Math.ceil(low / step - 1e-9); i <= high / step + 1e-9; i++) {
            double value =
                    BigDecimal.valueOf(step).multiply(BigDecimal.valueOf(i)).doubleValue();
            ticks.add(new Tick(value, NumberText.rounded(value, DIGITS)));
        }
        return new ChartAxis(low, high, false, ticks);
    }

    public static ChartAxis logarithmic(double low, double high) {
        double from = Math.log10(low);
        double to = Math.log10(high);
        if (to - from < 1) {
            return linear(low, high, false);
        }
        int stride = (int) Math.ceil((to - from) / TICKS);
        List<Tick> ticks = new ArrayList<>();
        for (int decade = Math.floorDiv((int) Math.floor(from), stride) * stride; decade <= to; decade += stride) {
            for (int digit : to - from < 2.5 ? new int[] {1, 2, 5} : new int[] {1}) {
                double value = Double.parseDouble(digit + "e" + decade);
                if (value >= low && value <= high) {
                    ticks.add(new Tick(value, NumberText.rounded(value, DIGITS)));
                }
            }
        }
        return new ChartAxis(from, to, true, ticks);
    }

    /** An axis on which each label stands at its index. */
    public static ChartAxis categories(List<String> labels) {
        List<Tick> ticks = new ArrayList<>();
        int stride = (labels.size() + 7) / 8;
        for (int i = 0; i < labels.size(); i += stride) {
            ticks.add(new Tick(i, labels.get(i)));
        }
        return new ChartAxis(-0.5, labels.size() - 0.5, false, ticks);
    }

    /** An axis of seconds from 0. */
    public static ChartAxis elapsed(double seconds) {
        double span = Math.max(seconds, 1e-6);
        double least = span / 8;
        double step = least <= 10
                ? roundStep(least)
                : Arrays.stream(CLOCK_STEPS)
                        .filter(candidate -> candidate >= least)
                        .findFirst()
                        .orElse(86_400 * (long) Math.ceil(least / 86_400));
        List<Tick> ticks = new ArrayList<>();
        for (int i = 0; i * step <= span; i++) {
            ticks.add(new Tick(i * step, Durations.format(Duration.ofNanos(Math.round(i * step * 1e9)))));
        }
        return new ChartAxis(0, span, false, ticks);
    }

    /**
     * An axis for losses, which often span decades or have wild values. It always shows the best, is logarithmic if that
     * helps, and leaves the far outliers on the bad side off the chart.
     */
    public static ChartAxis losses(double[] losses, boolean lowIsGood) {
        if (losses.length == 0) {
            return linear(0, 1, false);
        }
        double[] costs = Arrays.stream(losses)
                .map(loss -> lowIsGood ? loss : -loss)
                .sorted()
                .toArray();
        double best = costs[0];
        if (best > 0 && lowIsGood) {
            int shown = shown(Arrays.stream(costs).map(Math::log10).toArray(), 1, 1e-3);
            double worst = costs[shown - 1];
            if (worst / best > 50) {
                return logarithmic(best, worst);
            }
        }
        double worst = costs[shown(costs, 5, 1e-3 * Math.abs(best)) - 1];
        double fence = costs[costs.length - 1 - costs.length / 20];
        worst = fence > best ? Math.min(worst, fence + 2 * (fence - best)) : worst;
        return lowIsGood ? linear(best, worst, false) : linear(-worst, -best, false);
    }

    /** How many of the sorted values come before a gap that is so many times their spread. The better half always does. */
    private static int shown(double[] sorted, double factor, double leastSpread) {
        for (int count = Math.max(3, (sorted.length + 1) / 2); count < sorted.length; count++) {
            double spread = sorted[count - 1] - sorted[0];
            if (spread > leastSpread && sorted[count] - sorted[count - 1] > factor * spread) {
                return count;
            }
        }
        return sorted.length;
    }

    /** The least of 1, 2 and 5 times a power of ten that is no smaller. */
    private static double roundStep(double least) {
        int exponent = (int) Math.floor(Math.log10(least));
        double leading = least / Math.pow(10, exponent);
        return Double.parseDouble((leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10) + "e" + exponent);
    }
}
