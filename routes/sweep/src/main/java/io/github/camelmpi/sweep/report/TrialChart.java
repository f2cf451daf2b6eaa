package io.github.camelmpi.sweep.report;

import io.github.camelmpi.report.HtmlBuilder;
import io.github.camelmpi.sweep.trial.Direction;
import io.github.camelmpi.sweep.trial.Trial;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * A dot for each trial, as SVG. Later trials are darker, pruned and infeasible ones are hollow, and failures are ticks below.
 *
 * @param across NaN leaves a trial out
 */
record TrialChart(SweepSnapshot sweep, Plot plot, ToDoubleFunction<Trial> across, ToDoubleFunction<Trial> up) {

    /** Above this many trials, dots lose their tooltips and merge into a few paths, which browsers draw quickly. */
    private static final int MOST_TOOLTIPS = 500;

    private static final int SHADES = 5;

    HtmlBuilder draw(String title, boolean withBestSoFar) {
        HtmlBuilder svg = plot.begin(title);
        List<Trial> trials = sweep.findings().stream()
                .filter(trial -> !Double.isNaN(across.applyAsDouble(trial)))
                .toList();
        Map<String, List<Trial>> styles = new LinkedHashMap<>();
        for (int i = 0; i < trials.size(); i++) {
            Trial trial = trials.get(i);
            if (!trial.failed() && !Double.isNaN(up.applyAsDouble(trial))) {
                String style = trial.succeeded()
                        ? "shade" + i * SHADES / trials.size()
                        : "beyond " + trial.status().label();
                styles.computeIfAbsent(style, first -> new ArrayList<>()).add(trial);
            }
        }
        styles.forEach((style, own) -> {
            if (trials.size() <= MOST_TOOLTIPS) {
                own.forEach(trial -> dot(svg, trial, "dot " + style, 3.2));
            } else {
                cloud(svg, own, style);
            }
        });
        failures(svg, trials);
        if (withBestSoFar) {
            bestSoFar(svg);
        }
        List<Trial> front = sweep.findings().front();
        front.stream()
                .filter(trial -> !Double.isNaN(across.applyAsDouble(trial)))
                .limit(MOST_TOOLTIPS)
                .forEach(trial -> dot(svg, trial, "best", front.size() == 1 ? 6 : 4.5));
        return svg.add("</svg>");
    }

    private void dot(HtmlBuilder svg, Trial trial, String style, double radius) {
        boolean shown =
                plot.up().shows(up.applyAsDouble(trial)) && plot.across().shows(across.applyAsDouble(trial));
        svg.add(
                "<circle class=\"{}\" cx=\"{}\" cy=\"{}\" r=\"{}\"><title>trial {}: {}\n{}</title></circle>",
                shown ? style : style + " beyond",
                x(trial),
                y(trial),
                radius,
                trial.number(),
                ValueText.brief(up.applyAsDouble(trial))
                        + (trial.succeeded() ? "" : ", " + trial.status().label()),
                HtmlBuilder.shortened(ValueText.assignments(trial.parameters()), 200));
    }

    /** One dot per pixel, so the file stops growing with the trials. */
    private void cloud(HtmlBuilder svg, List<Trial> trials, String style) {
        BitSet drawn = new BitSet();
        svg.add("<path class=\"cloud {}\" d=\"", style);
        for (Trial trial : trials) {
            int x = (int) Math.round(x(trial));
            int y = (int) Math.round(y(trial));
            if (!drawn.get(y * plot.width() + x)) {
                drawn.set(y * plot.width() + x);
                svg.add("M{} {}h0", x, y);
            }
        }
        svg.add("\"/>");
    }

    private void failures(HtmlBuilder svg, List<Trial> trials) {
        svg.add("<path class=\"failure\" d=\"");
        trials.stream()
                .filter(Trial::failed)
                .mapToLong(trial -> Math.round(x(trial)))
                .distinct()
                .forEach(x -> svg.add("M{} {}v8", x, plot.floor() + 4));
        svg.add("\"/>");
    }

    private void bestSoFar(HtmlBuilder svg) {
        Direction direction = sweep.goals().direction();
        svg.add("<path class=\"record\" d=\"");
        double record = Double.POSITIVE_INFINITY;
        for (Trial trial : sweep.findings()) {
            if (trial.succeeded() && direction.cost(trial.loss()) < record) {
                svg.add(Double.isInfinite(record) ? "M{} {}" : "H{}V{}", x(trial), y(trial));
                record = direction.cost(trial.loss());
            }
        }
        svg.add(Double.isInfinite(record) ? "\"/>" : "H" + plot.right() + "\"/>");
    }

    private double x(Trial trial) {
        return plot.x(across.applyAsDouble(trial));
    }

    private double y(Trial trial) {
        return plot.y(up.applyAsDouble(trial));
    }
}
