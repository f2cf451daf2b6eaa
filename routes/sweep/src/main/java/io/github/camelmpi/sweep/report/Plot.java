package io.github.camelmpi.sweep.report;

import static org.hipparchus.util.FastMath.clamp;

import io.github.camelmpi.report.ChartAxis;
import io.github.camelmpi.report.HtmlBuilder;

/** The frame of an SVG chart: its two axes, and where a value lies in it. A value that is off the chart lies on its edge. */
record Plot(ChartAxis across, ChartAxis up, int width, int height) {

    static final int WIDE = 1080;

    private static final int LEFT = 64;
    private static final int RIGHT = 18;
    private static final int TOP = 12;
    private static final int BOTTOM = 40;
    private static final int INSET = 8;

    /** Opens the SVG and draws the axes. */
    HtmlBuilder begin(String title) {
        HtmlBuilder svg = new HtmlBuilder();
        svg.add("<svg viewBox=\"0 0 {} {}\" role=\"img\" aria-label=\"{}\">", width, height, title);
        for (ChartAxis.Tick tick : up.ticks()) {
            double y = y(tick.value());
            svg.add("<path class=\"grid\" d=\"M{} {}H{}\"/>", LEFT, y, width - RIGHT);
            svg.add("<text class=\"end\" x=\"{}\" y=\"{}\">{}</text>", LEFT - 6, y + 4, tick.label());
        }
        svg.add("<path class=\"axis\" d=\"M{} {}H{}\"/>", LEFT, floor(), width - RIGHT);
        int letters = (width - LEFT - RIGHT) / Math.max(1, across.ticks().size()) / 7;
        for (ChartAxis.Tick tick : across.ticks()) {
            String label = ValueText.abridged(tick.label(), Math.max(6, letters));
            svg.add(
                    "<text x=\"{}\" y=\"{}\"><title>{}</title>{}</text>",
                    x(tick.value()),
                    height - 10,
                    tick.label(),
                    label);
        }
        return svg;
    }

    /** The y of the horizontal axis. */
    int floor() {
        return height - BOTTOM;
    }

    int right() {
        return width - RIGHT - INSET;
    }

    double x(double value) {
        return LEFT + INSET + share(across, value) * (width - LEFT - RIGHT - 2 * INSET);
    }

    double y(double value) {
        return floor() - INSET - share(up, value) * (height - TOP - BOTTOM - INSET);
    }

    /** A logarithmic axis has no place for a value below 0, which is beyond its start. */
    private static double share(ChartAxis axis, double value) {
        double position = axis.position(value);
        return Double.isNaN(position) ? 0 : clamp(position, 0, 1);
    }
}
