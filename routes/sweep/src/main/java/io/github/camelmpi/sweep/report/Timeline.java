package io.github.camelmpi.sweep.report;

import io.github.camelmpi.support.Durations;
import io.github.camelmpi.sweep.trial.Trial;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What each rank ran when. Pauses in which no rank worked, such as the night before a resume, are cut out. */
final class Timeline {

    private static final int WIDTH = 1080;
    private static final int LEFT = 66;
    private static final int RIGHT = 26;
    private static final int MOST_TOOLTIPS = 1000;
    private static final Duration LEAST_PAUSE = Duration.ofSeconds(2);

    private record Bar(Trial trial, double from, double to) {}

    private final Map<Integer, List<Bar>> lanes = new TreeMap<>();
    private final List<Double> pauses = new ArrayList<>();
    private final int bars;
    private double elapsed;
    private double busy;

    Timeline(List<Trial> trials) {
        List<Trial> byStart = trials.stream()
                .filter(trial -> trial.rank() >= 0)
                .sorted(Comparator.comparing(Trial::start))
                .toList();
        bars = byStart.size();
        Instant origin = byStart.isEmpty() ? Instant.EPOCH : byStart.get(0).start();
        for (Trial trial : byStart) {
            double from = seconds(Duration.between(origin, trial.start()));
            if (from - elapsed > seconds(LEAST_PAUSE)) {
                pauses.add(elapsed);
                origin = trial.start().minusNanos(Math.round(elapsed * 1e9));
                from = elapsed;
            }
            Bar bar = new Bar(trial, from, from + seconds(trial.duration()));
            lanes.computeIfAbsent(trial.rank(), rank -> new ArrayList<>()).add(bar);
            elapsed = Math.max(elapsed, bar.to());
            busy += seconds(trial.duration());
        }
    }

    /** From the first start to the last end, less the pauses. */
    Duration elapsed() {
        return Duration.ofNanos(Math.round(elapsed * 1e9));
    }

    int ranks() {
        return lanes.size();
    }

    /** The share of the ranks' time that went into finished trials, in percent. */
    long busyPercent() {
        return elapsed == 0 ? 0 : Math.min(100, Math.round(100 * busy / elapsed / lanes.size()));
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
                for (Trial.Status status : Trial.Status.values()) {
                    stretches(svg, rank.getValue(), status, middle, thickness);
                }
            }
        }
        pauses.forEach(pause -> svg.add("<path class=\"pause\" d=\"M{} 0V{}\"/>", x(pause), bottom + 4));
        return svg.add("</svg>");
    }

    private void bar(HtmlBuilder svg, Bar bar, double top, double thickness) {
        Trial trial = bar.trial();
        svg.add(
                "<rect class=\"bar {}\" x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\"><title>trial {}: {}, {}</title></rect>",
                trial.status().label(),
                x(bar.from()),
                top,
                Math.max(0.6, x(bar.to()) - x(bar.from()) - 0.8),
                thickness,
                trial.number(),
                trial.succeeded()
                        ? ValueText.brief(trial.loss())
                        : trial.status().label(),
                Durations.format(trial.duration()));
    }

    /** Draws a lane's trials of one status as one path, joining those that are less than a pixel apart. */
    private void stretches(HtmlBuilder svg, List<Bar> lane, Trial.Status status, double middle, double thickness) {
        svg.add("<path class=\"stretch {}\" stroke-width=\"{}\" d=\"", status.label(), thickness);
        double reached = Double.NEGATIVE_INFINITY;
        for (Bar bar : lane) {
            if (bar.trial().status() == status) {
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

    private static double seconds(Duration time) {
        return time.toNanos() / 1e9;
    }
}
