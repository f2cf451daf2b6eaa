package io.github.camelmpi.weights.inspect;

import static org.apache.commons.text.StringEscapeUtils.escapeXml10;

import io.github.camelmpi.weights.export.BoundingBox;
import io.github.camelmpi.weights.inspect.Inspection.Summary;
import io.github.camelmpi.weights.inspect.WeightsFile.StoredElectrode;
import io.github.camelmpi.weights.model.NeuriteType;
import io.github.camelmpi.weights.model.Point;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Draws cells and electrodes as SVG, which needs no fonts or native graphics on a rank: two views at one scale, and a legend. */
final class SvgPicture {

    private static final int MARGIN = 32;
    private static final int PANEL_WIDTH = 620;
    private static final int PANEL_HEIGHT = 720;
    private static final int PANEL_TOP = 96;
    private static final int PADDING = 36;
    private static final int WIDTH = 2 * PANEL_WIDTH + 3 * MARGIN;
    private static final int LEGEND_TOP = PANEL_TOP + PANEL_HEIGHT + 48;
    private static final int HEIGHT = LEGEND_TOP + 58;
    private static final String ELECTRODE = "#5eead4";
    private static final String MUTED = "#8d97b0";

    /** A compartment, and the size of its weight. */
    record Stroke(Point start, Point end, NeuriteType type, double weight) {}

    private final DrawTask.Request request;
    private final List<Stroke> strokes;
    private final List<StoredElectrode> electrodes;
    private final ColourScale colours;
    private final BoundingBox view;
    private final Point centre;
    private final int upward;
    private final List<Integer> sideways;
    private final double pixelsPerMicrometre;
    private final StringBuilder svg = new StringBuilder();

    /** There must be at least one stroke. */
    SvgPicture(DrawTask.Request request, List<Stroke> strokes, List<StoredElectrode> electrodes) {
        this.request = request;
        this.strokes = strokes;
        this.electrodes = electrodes;
        colours = ColourScale.of(strokes);
        view = view(strokes, electrodes);
        centre = view.low().plus(view.high()).times(0.5);
        Point size = view.high().minus(view.low());
        List<Integer> longestFirst = Stream.of(0, 1, 2)
                .sorted(Comparator.comparingDouble(axis -> -size.along(axis)))
                .toList();
        upward = longestFirst.get(0);
        sideways = longestFirst.subList(1, 3);
        pixelsPerMicrometre = Math.min(
                (PANEL_HEIGHT - 2 * PADDING) / Math.max(10, size.along(upward)),
                (PANEL_WIDTH - 2 * PADDING) / Math.max(10, size.along(sideways.get(0))));
    }

    /** The cells, and the electrodes near enough not to shrink them to a dot. */
    private static BoundingBox view(List<Stroke> strokes, List<StoredElectrode> electrodes) {
        BoundingBox cells =
                new BoundingBox(strokes.get(0).start(), strokes.get(0).start());
        for (Stroke stroke : strokes) {
            cells = cells.with(stroke.start()).with(stroke.end());
        }
        double reach = Math.max(100, cells.high().minus(cells.low()).length() / 4);
        BoundingBox view = cells;
        for (StoredElectrode electrode : electrodes) {
            view = cells.distanceTo(position(electrode)) <= reach ? view.with(position(electrode)) : view;
        }
        return view;
    }

    private static Point position(StoredElectrode electrode) {
        return Objects.requireNonNull(electrode.position());
    }

    String draw(int drawnCells) {
        add(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%1$d' height='%2$d' viewBox='0 0 %1$d %2$d'"
                        + " font-family='system-ui, sans-serif' font-size='13'>",
                WIDTH, HEIGHT);
        add("<rect width='100%%' height='100%%' fill='#0b0e1a'/>");
        add(
                "<text x='%d' y='46' font-size='22' font-weight='600' fill='#eef1f8'>%s</text>",
                MARGIN, escapeXml10(String.valueOf(Path.of(request.file()).getFileName())));
        Summary population = request.population();
        String subtitle = String.format(
                Locale.ROOT,
                "population %s · cells: %,d%s · compartments: %,d · electrodes: %,d",
                population.name(),
                population.cells(),
                drawnCells < population.cells() ? " (" + drawnCells + " drawn)" : "",
                population.rows(),
                population.electrodes());
        label(MARGIN, 72, "start", subtitle);
        panel(MARGIN, sideways.get(0));
        panel(2 * MARGIN + PANEL_WIDTH, sideways.get(1));
        legend();
        add("</svg>");
        return svg.toString();
    }

    /** A nested image, which clips what lies outside it. */
    private void panel(int left, int across) {
        add("<svg x='%d' y='%d' width='%d' height='%d'>", left, PANEL_TOP, PANEL_WIDTH, PANEL_HEIGHT);
        add("<rect width='%d' height='%d' rx='10' fill='#11162a'/>", PANEL_WIDTH, PANEL_HEIGHT);
        Map<Integer, List<Stroke>> dimFirst = strokes.stream()
                .collect(Collectors.groupingBy(
                        stroke -> colours.shade(stroke.weight()), TreeMap::new, Collectors.toList()));
        double line = strokes.size() < 5_000 ? 1.6 : strokes.size() < 50_000 ? 1 : 0.7;
        add("<g fill='none' stroke-linecap='round' stroke-linejoin='round'>");
        dimFirst.forEach((shade, alike) -> path(alike, false, across, shade, line));
        dimFirst.forEach((shade, alike) -> path(alike, true, across, shade, 4 + 3 * line));
        add("</g>");
        electrodes.forEach(electrode -> marker(electrode, across));
        label(16, 26, "start", "xyz".charAt(across) + " across, " + "xyz".charAt(upward) + " up");
        scaleBar();
        add("</svg>");
    }

    /** A soma is a line of no length, which the round cap shows as a dot. */
    private void path(List<Stroke> alike, boolean somas, int across, int shade, double width) {
        StringBuilder path = new StringBuilder();
        String pen = "";
        for (Stroke stroke : alike) {
            if ((stroke.type() == NeuriteType.SOMA) == somas) {
                String start = place(stroke.start(), across);
                path.append(start.equals(pen) ? "" : "M" + start);
                pen = place(stroke.end(), across);
                path.append('L').append(pen);
            }
        }
        if (!path.isEmpty()) {
            add("<path stroke='%s' stroke-width='%.1f' d='%s'/>", ColourScale.colour(shade), width, path);
        }
    }

    private void marker(StoredElectrode electrode, int across) {
        double radius = electrode.name().equals(request.electrode()) ? 6 : electrodes.size() > 64 ? 2.4 : 4;
        add(
                "<circle cx='%.1f' cy='%.1f' r='%.1f' fill='%s' stroke='#0b0e1a' stroke-width='0.7'><title>%s</title></circle>",
                x(position(electrode), across),
                y(position(electrode)),
                radius,
                ELECTRODE,
                escapeXml10(electrode.name()));
    }

    private void scaleBar() {
        double longest = 140 / pixelsPerMicrometre;
        double decade = Math.pow(10, Math.floor(Math.log10(longest)));
        double micrometres = decade * (longest >= 5 * decade ? 5 : longest >= 2 * decade ? 2 : 1);
        add(
                "<path stroke='%s' stroke-width='2' d='M16 %dh%.1f'/>",
                MUTED, PANEL_HEIGHT - 16, micrometres * pixelsPerMicrometre);
        label(16, PANEL_HEIGHT - 24, "start", String.format(Locale.ROOT, "%,.0f µm", micrometres));
    }

    private void legend() {
        int step = 10;
        String quantity = request.electrode() == null ? "strongest |weight|" : "|weight| for " + request.electrode();
        String unit = request.population().unit();
        label(MARGIN, LEGEND_TOP - 10, "start", unit == null ? quantity : quantity + ", " + unit);
        for (int shade = 0; shade < ColourScale.SHADES; shade++) {
            add(
                    "<rect x='%d' y='%d' width='%d' height='12' fill='%s'/>",
                    MARGIN + shade * step, LEGEND_TOP, step + 1, ColourScale.colour(shade));
        }
        for (int tick = 0; tick <= 4; tick++) {
            String weight = new BigDecimal(colours.weightAt(tick / 4.0), new MathContext(2)).toString();
            String anchor = tick == 0 ? "start" : tick == 4 ? "end" : "middle";
            int x = MARGIN + tick * ColourScale.SHADES * step / 4;
            label(x, LEGEND_TOP + 30, anchor, weight.toLowerCase(Locale.ROOT));
        }
        long outside = electrodes.stream()
                .filter(electrode -> view.distanceTo(position(electrode)) > 0)
                .count();
        int left = 2 * MARGIN + PANEL_WIDTH;
        add("<circle cx='%d' cy='%d' r='4' fill='%s'/>", left + 4, LEGEND_TOP + 6, ELECTRODE);
        String beyond = outside == 0 ? "" : " (" + outside + " far from the cells, beyond the view)";
        label(left + 16, LEGEND_TOP + 11, "start", "electrode" + beyond);
    }

    private String place(Point point, int across) {
        return Math.round(10 * x(point, across)) / 10.0 + " " + Math.round(10 * y(point)) / 10.0;
    }

    private double x(Point point, int across) {
        return PANEL_WIDTH / 2.0 + (point.along(across) - centre.along(across)) * pixelsPerMicrometre;
    }

    private double y(Point point) {
        return PANEL_HEIGHT / 2.0 - (point.along(upward) - centre.along(upward)) * pixelsPerMicrometre;
    }

    private void label(int x, int y, String anchor, String text) {
        add("<text x='%d' y='%d' text-anchor='%s' fill='%s'>%s</text>", x, y, anchor, MUTED, escapeXml10(text));
    }

    @SuppressWarnings("AnnotateFormatMethod") // the annotation is not on the class path
    private void add(String format, Object... values) {
        svg.append(String.format(Locale.ROOT, format, values)).append('\n');
    }
}
