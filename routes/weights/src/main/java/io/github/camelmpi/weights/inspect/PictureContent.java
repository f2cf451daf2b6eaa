package io.github.camelmpi.weights.inspect;

import io.github.camelmpi.weights.export.BoundingBox;
import io.github.camelmpi.weights.model.NeuriteType;
import io.github.camelmpi.weights.model.Point;
import java.util.List;

/** What a picture shows. It has at least one stroke. */
record PictureContent(String title, String subtitle, String legend, List<Stroke> strokes, List<Marker> markers) {

    /** A compartment, and the size of its weight. */
    record Stroke(Point start, Point end, NeuriteType type, double weight) {}

    /** An electrode. */
    record Marker(String name, Point position, boolean chosen) {}

    /** The cells, and the electrodes near enough not to shrink them to a dot. */
    BoundingBox view() {
        BoundingBox cells =
                new BoundingBox(strokes.get(0).start(), strokes.get(0).start());
        for (Stroke stroke : strokes) {
            cells = cells.with(stroke.start()).with(stroke.end());
        }
        double reach = Math.max(100, cells.high().minus(cells.low()).length() / 4);
        BoundingBox view = cells;
        for (Marker marker : markers) {
            view = cells.distanceTo(marker.position()) <= reach ? view.with(marker.position()) : view;
        }
        return view;
    }
}
