package io.github.camelmpi.sweep.report;

import static org.hipparchus.util.FastMath.clamp;

import io.github.camelmpi.report.ChartAxis;
import io.github.camelmpi.report.HtmlBuilder;
import io.github.camelmpi.sweep.trial.Trial;
import java.util.BitSet;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The loss of every trial against something else, as SVG. Later trials are darker; failures are ticks below. */
record LossChart(
        SweepSnapshot sweep, ChartAxis losses, ChartAxis across, ToDoubleFunction<Trial> value, int width, int height) {

    /** Above this many trials, dots lose their tooltips and merge into a few paths, which browsers draw quickly. */
    private static final int MOST_TOOLTIPS = 500;

    private static final int SHADES = 5;
    private static final int LEFT = 58;
    private static final int RIGHT = 18;
    private static final int TOP = 12;
    private static final int BOTTOM = 40;
    private static final int INSET = 8;

    HtmlBuilder draw(String title, boolean withBestSoFar) {
        HtmlBuilder svg = new HtmlBuilder();
        svg.add("<svg viewBox=\"0 0 {} {}\" role=\"img\" aria-label=\"{}\">", width, height, title);
        axes(svg);
        if (sweep.trials().size() <= MOST_TOOLTIPS) {
            dots(svg);
        } else {
            cloud(svg);
        }
        failures(svg);
        sweep.best().ifPresent(best -> {
            if (withBestSoFar) {
                bestSoFar(svg);
            }
            dot(svg, best, "best", 6);
        });
        return svg.add("</svg>");
    }

    private void axes(HtmlBuilder svg) {
        for (ChartAxis.Tick tick : losses.ticks()) {
            double y = y(tick.value());
            svg.add("<path class=\"grid\" d=\"M{} {}H{}\"/>", LEFT, y, width - RIGHT);
            svg.add("<text class=\"end\" x=\"{}\" y=\"{}\">{}</text>", LEFT - 6, y + 4, tick.label());
        }
        svg.add("<path class=\"axis\" d=\"M{} {}H{}\"/>", LEFT, height - BOTTOM, width - RIGHT);
        int letters = (width - LEFT - RIGHT) / Math.max(1, across.ticks().size()) / 6;
        for (ChartAxis.Tick tick : across.ticks()) {
            String label = HtmlBuilder.shortened(tick.label(), Math.max(6, letters));
            svg.add(
                    "<text x=\"{}\" y=\"{}\"><title>{}</title>{}</text>",
                    x(tick.value()),
                    height - 10,
                    tick.label(),
                    label);
        }
    }

    private void dots(HtmlBuilder svg) {
        List<Trial> trials = sweep.trials();
        for (int i = 0; i < trials.size(); i++) {
            if (trials.get(i).succeeded()) {
                dot(svg, trials.get(i), "dot shade" + i * SHADES / trials.size(), 3.2);
            }
        }
    }

    private void dot(HtmlBuilder svg, Trial trial, String style, double radius) {
        svg.add(
                "<circle class=\"{}\" cx=\"{}\" cy=\"{}\" r=\"{}\"><title>trial {}: {}\n{}</title></circle>",
                losses.shows(trial.loss()) ? style : style + " beyond",
                x(trial),
                y(trial.loss()),
                radius,
                trial.number(),
                ValueText.brief(trial.loss()),
                HtmlBuilder.shortened(ValueText.assignments(trial.parameters()), 200));
    }

    /** One dot per pixel and shade, so the file stops growing with the trials. */
    private void cloud(HtmlBuilder svg) {
        List<Trial> trials = sweep.trials();
        for (int shade = 0; shade < SHADES; shade++) {
            BitSet drawn = new BitSet();
            svg.add("<path class=\"cloud shade{}\" d=\"", shade);
            for (Trial trial : trials.subList(shade * trials.size() / SHADES, (shade + 1) * trials.size() / SHADES)) {
                if (trial.succeeded()) {
                    int x = (int) Math.round(x(trial));
                    int y = (int) Math.round(y(trial.loss()));
                    if (!drawn.get(y * width + x)) {
                        drawn.set(y * width + x);
                        svg.add("M{} {}h0", x, y);
                    }
                }
            }
            svg.add("\"/>");
        }
    }

    private void failures(HtmlBuilder svg) {
        svg.add("<path class=\"failure\" d=\"");
        sweep.trials().stream()
                .filter(trial -> !trial.succeeded())
                .mapToLong(trial -> Math.round(x(trial)))
                .distinct()
                .forEach(x -> svg.add("M{} {}v8", x, height - BOTTOM + 4));
        svg.add("\"/>");
    }

    private void bestSoFar(HtmlBuilder svg) {
        svg.add("<path class=\"record\" d=\"");
        double record = Double.POSITIVE_INFINITY;
        for (Trial trial : sweep.trials()) {
            if (trial.succeeded() && sweep.direction().cost(trial.loss()) < record) {
                svg.add(Double.isInfinite(record) ? "M{} {}" : "H{}V{}", x(trial), y(trial.loss()));
                record = sweep.direction().cost(trial.loss());
            }
        }
        svg.add("H{}\"/>", width - RIGHT - INSET);
    }

    private double x(Trial trial) {
        return x(value.applyAsDouble(trial));
    }

    private double x(double at) {
        return LEFT + INSET + clamp(across.position(at), 0, 1) * (width - LEFT - RIGHT - 2 * INSET);
    }

    private double y(double loss) {
        return height - BOTTOM - INSET - clamp(losses.position(loss), 0, 1) * (height - TOP - BOTTOM - INSET);
    }
}
