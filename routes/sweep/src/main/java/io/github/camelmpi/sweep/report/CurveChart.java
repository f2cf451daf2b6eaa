package io.github.camelmpi.sweep.report;

import io.github.camelmpi.report.ChartAxis;
import io.github.camelmpi.report.HtmlBuilder;
import io.github.camelmpi.sweep.goal.Findings;
import io.github.camelmpi.sweep.trial.Curve;
import io.github.camelmpi.sweep.trial.Direction;
import io.github.camelmpi.sweep.trial.Trial;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The trials' learning curves, as SVG. */
record CurveChart(SweepSnapshot sweep) {

    static final int MOST_CURVES = 300;

    private static final int MOST_POINTS = 200;

    private record Line(Trial trial, Curve curve, String style) {}

    HtmlBuilder draw() {
        Findings findings = sweep.findings();
        List<Line> lines = new ArrayList<>();
        int stride = (findings.size() + MOST_CURVES - 1) / MOST_CURVES;
        for (int i = 0; i < findings.size(); i += stride) {
            add(findings.get(i), findings.get(i).status().label(), lines);
        }
        findings.best().ifPresent(best -> add(best, "winner", lines));
        double[] losses = lines.stream()
                .flatMapToDouble(line -> startAndBest(line.curve()))
                .toArray();
        long first =
                lines.stream().mapToLong(line -> line.curve().step(0)).min().orElse(0);
        long last =
                lines.stream().mapToLong(line -> line.curve().lastStep()).max().orElse(1);
        Plot plot = new Plot(
                ChartAxis.linear((double) first, (double) last, true),
                ChartAxis.losses(losses, sweep.goals().direction() == Direction.MINIMIZE),
                Plot.WIDE,
                380);
        HtmlBuilder svg = plot.begin("Learning curves");
        lines.forEach(line -> draw(line, plot, svg));
        return svg.add("</svg>");
    }

    /** What the axis must show of a curve. One that diverges leaves the chart. */
    private DoubleStream startAndBest(Curve curve) {
        DoubleSummaryStatistics all = indices(curve).mapToDouble(curve::loss).summaryStatistics();
        return DoubleStream.of(
                        curve.loss(0), sweep.goals().direction() == Direction.MINIMIZE ? all.getMin() : all.getMax())
                .filter(Double::isFinite);
    }

    private void add(Trial trial, String style, List<Line> lines) {
        sweep.findings().curve(trial.number()).ifPresent(curve -> lines.add(new Line(trial, curve, style)));
    }

    /** A line, with a dot at its end, so that a trial with one report shows too. */
    private static void draw(Line line, Plot plot, HtmlBuilder svg) {
        Curve curve = line.curve();
        int[] indices = indices(curve).toArray();
        if (indices.length == 0) {
            return;
        }
        svg.add(
                "<g class=\"curve {}\"><title>trial {}: {}, {} at step {}\n{}</title><path d=\"",
                line.style(),
                line.trial().number(),
                line.trial().status().label(),
                ValueText.brief(curve.lastLoss()),
                curve.lastStep(),
                HtmlBuilder.shortened(ValueText.assignments(line.trial().parameters()), 200));
        double x = 0;
        double y = 0;
        for (int index : indices) {
            x = plot.x((double) curve.step(index));
            y = plot.y(curve.loss(index));
            svg.add(index == indices[0] ? "M{} {}" : "L{} {}", x, y);
        }
        svg.add("\"/><circle cx=\"{}\" cy=\"{}\" r=\"2.5\"/></g>", x, y);
    }

    /** Those of the reports to draw. */
    private static IntStream indices(Curve curve) {
        int count = Math.min(curve.size(), MOST_POINTS);
        return IntStream.range(0, count)
                .map(i -> count == 1 ? 0 : (int) ((long) i * (curve.size() - 1) / (count - 1)))
                .filter(index -> Double.isFinite(curve.loss(index)));
    }
}
