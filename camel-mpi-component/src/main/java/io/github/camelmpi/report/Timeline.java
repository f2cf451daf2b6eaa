package io.github.camelmpi.report;

import io.github.camelmpi.support.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What each rank ran when. Pauses in which no rank worked, such as the night before a resume, are cut out. */
public final class Timeline {
    private static final int WIDTH = 1080;
    private static final int LEFT = 66;
    private static final int RIGHT = 26;
    private static final int MOST_TOOLTIPS = 1000;
    private static final long LEAST_PAUSE_NANOS = 2_000_000_000L;
    private static final List<String> STATUSES = List.of("ok", "pruned", "infeasible", "failed", "timeout");

    /** One finished task. There may be a million, so it is small. */
    public static final class Bar {
        private final int number;
        private final int rank;
        private final String status;
        private final String note;
        private final long nanos;

        /** Since the epoch, and once it is in a timeline, since that began. */
        private long startNanos;

        /** @param note what its tooltip says of how it ended */
        public Bar(int number, int rank, String status, String note, Instant start, Duration duration) {
            this.number = number;
            this.rank = rank;
            this.status = status;
            this.note = note;
            nanos = duration.toNanos();
            startNanos = Duration.between(Instant.EPOCH, start).toNanos();
        }

        private double from() {
            return startNanos / 1e9;
        }

        private double to() {
            return (startNanos + nanos) / 1e9;
        }
    }

    private final String noun;
    private final Map<Integer, List<Bar>> lanes = new TreeMap<>();
    private final List<Double> pauses = new ArrayList<>();
    private final int bars;
    private final Duration median;
    private double elapsed;
    private double busy;

    /** @param noun what a bar stands for, such as "trial" */
    public Timeline(String noun, List<Bar> all) {
        this.noun = noun;
        median = Duration.ofNanos(all.stream()
                .mapToLong(bar -> bar.nanos)
                .sorted()
                .skip(all.size() / 2)
                .findFirst()
                .orElse(0));
        List<Bar> byStart = all.stream()
                .filter(bar -> bar.rank >= 0)
                .sorted(Comparator.comparingLong(bar -> bar.startNanos))
                .toList();
        bars = byStart.size();
        long origin = byStart.isEmpty() ? 0 : byStart.get(0).startNanos;
        for (Bar bar : byStart) {
            long gap = bar.startNanos - origin - Math.round(elapsed * 1e9);
            if (gap > LEAST_PAUSE_NANOS) {
                pauses.add(elapsed);
                origin += gap;
            }
            bar.startNanos -= origin;
            lanes.computeIfAbsent(bar.rank, rank -> new ArrayList<>()).add(bar);
            elapsed = Math.max(elapsed, bar.to());
            busy += bar.nanos / 1e9;
        }
    }

    String noun() {
        return noun;
    }

    Duration median() {
        return median;
    }

    /** From the first start to the last end, less the pauses. */
    Duration elapsed() {
        return Duration.ofNanos(Math.round(elapsed * 1e9));
    }

    int ranks() {
        return lanes.size();
    }

    /** The share of the ranks' time that went into finished tasks, in percent. */
    long busyPercent() {
        return elapsed == 0 ? 0 : Math.min(100, Math.round(100 * busy / elapsed / lanes.size()));
    }

    /** Those that its bars have. */
    List<String> statuses() {
        return STATUSES.stream()
                .filter(status ->
                        lanes.values().stream().flatMap(List::stream).anyMatch(bar -> bar.status.equals(status)))
                .toList();
    }

    boolean hasPauses() {
        return !pauses.isEmpty();
    }

    HtmlBuilder draw() {
        double lane = Math.max(1, Math.min(24, 560.0 / Math.max(1, lanes.size())));
        double bottom = 4 + lane * lanes.size();
        HtmlBuilder svg = new HtmlBuilder()
                .add("<svg viewBox=\"0 0 {} {}\" role=\"img\" aria-label=\"Timeline per rank\">", WIDTH, bottom + 26);
        for (ChartAxis.Tick tick : ChartAxis.elapsed(elapsed).ticks()) {
            svg.add("<path class=\"grid\" d=\"M{} 0V{}\"/>", x(tick.value()), bottom + 4);
            svg.add("<text x=\"{}\" y=\"{}\">{}</text>", x(tick.value()), bottom + 19, tick.label());
        }
        List<String> statuses = statuses();
        int labelEvery = (int) Math.ceil(16 / lane);
        int index = 0;
        for (Map.Entry<Integer, List<Bar>> rank : lanes.entrySet()) {
            double middle = 4 + lane * (index + 0.5);
            if (index++ % labelEvery == 0) {
                svg.add("<text class=\"end\" x=\"{}\" y=\"{}\">rank {}</text>", LEFT - 8, middle + 4, rank.getKey());
            }
            double thickness = lane < 4 ? lane : lane * 0.72;
            if (bars <= MOST_TOOLTIPS) {
                rank.getValue().forEach(bar -> bar(svg, bar, middle - thickness / 2, thickness));
            } else {
                for (String status : statuses) {
                    stretches(svg, rank.getValue(), status, middle, thickness);
                }
            }
        }
        pauses.forEach(pause -> svg.add("<path class=\"pause\" d=\"M{} 0V{}\"/>", x(pause), bottom + 4));
        return svg.add("</svg>");
    }

    private void bar(HtmlBuilder svg, Bar bar, double top, double thickness) {

        svg.add(
                "<rect class=\"bar {}\" x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\"><title>{} {}: {}, {}</title></rect>",
                bar.status,
                x(bar.from()),
                top,
                Math.max(0.6, x(bar.to()) - x(bar.from()) - 0.8),
                thickness,
                noun,
                bar.number,
                bar.note,
                Durations.format(Duration.ofNanos(bar.nanos)));
    }

    /** Draws a lane's tasks of one status as one path, joining those that are less than a pixel apart. */
    private void stretches(HtmlBuilder svg, List<Bar> lane, String status, double middle, double thickness) {
        svg.add("<path class=\"stretch {}\" stroke-width=\"{}\" d=\"", status, thickness);
        double reached = Double.NEGATIVE_INFINITY;
        for (Bar bar : lane) {
            if (bar.status.equals(status)) {
                if (x(bar.from()) - reached > 0.5) {
                    svg.add(Double.isInfinite(reached) ? "" : "H" + Math.round(reached * 10) / 10.0);
                    svg.add("M{} {}", x(bar.from()), middle);
                }
                reached = Math.max(reached, Math.max(x(bar.to()), x(bar.from()) + 0.3));
            }
        }
        if (Double.isFinite(reached)) {
            svg.add("H{}", reached);
        }
        svg.add("\"/>");
    }

    private double x(double seconds) {
        return LEFT + seconds / Math.max(elapsed, 1e-6) * (WIDTH - LEFT - RIGHT);
    }
}
