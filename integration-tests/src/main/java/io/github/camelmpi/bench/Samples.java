package io.github.camelmpi.bench;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects samples, and sums them up as medians, spreads and ratios. */
final class Samples {

    /** @param ratio for a peer: how many times better our median is than its */
    record Row(
            String work,
            String unit,
            String side,
            double median,
            double least,
            double most,
            @Nullable Double ratio,
            List<Double> samples) {}

    private final Map<Figure, Map<String, List<Double>>> samples = new LinkedHashMap<>();

    void add(Figure figure, String side, double value) {
        samples.computeIfAbsent(figure, key -> new LinkedHashMap<>())
                .computeIfAbsent(side, key -> new ArrayList<>())
                .add(value);
    }

    List<Row> rows() {
        List<Row> rows = new ArrayList<>();
        samples.forEach((figure, sides) -> sides.forEach((side, values) -> {
            List<Double> sorted = values.stream().sorted().toList();
            List<Double> ours = side.equals(Bench.OURS) ? null : sides.get(Bench.OURS);
            Double ratio = null;
            if (ours != null) {
                ratio = figure.moreIsBetter() ? median(ours) / median(values) : median(values) / median(ours);
            }
            rows.add(new Row(
                    figure.work(),
                    figure.unit(),
                    side,
                    median(values),
                    sorted.get(0),
                    sorted.get(sorted.size() - 1),
                    ratio,
                    values));
        }));
        return rows;
    }

    String table() {
        StringBuilder table = new StringBuilder("| Work | Side | Median | Spread | We are |\n|---|---|---|---|---|\n");
        for (Row row : rows()) {
            table.append(String.format(
                    Locale.ROOT,
                    "| %s | %s | %s %s | %s to %s | %s |%n",
                    row.work(),
                    row.side(),
                    round(row.median()),
                    row.unit(),
                    round(row.least()),
                    round(row.most()),
                    row.ratio() == null ? "" : round(row.ratio()) + " ×"));
        }
        return table.toString();
    }

    static double median(List<Double> values) {
        List<Double> sorted = values.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }

    private static String round(double value) {
        if (!Double.isFinite(value)) {
            return String.valueOf(value);
        }
        BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros();
        if (value != 0 && (Math.abs(value) < 1e-3 || Math.abs(value) >= 1e9)) {
            return String.format(Locale.ROOT, "%.1e", value);
        }
        return Math.abs(value) >= 1_000 ? String.format(Locale.ROOT, "%,.0f", rounded) : rounded.toPlainString();
    }
}
