package io.github.camelmpi.weights.input.morphology;

import io.github.camelmpi.weights.model.Compartments;
import io.github.camelmpi.weights.model.NeuriteType;
import io.github.camelmpi.weights.model.Point;
import java.util.List;

/**
 * A cell's shape as sections, with coordinates rounded to float32 as the simulator has them.
 *
 * @param name its file, for messages
 * @param sections in the order of the file
 */
public record Morphology(String name, Soma soma, List<Section> sections) {

    static final int MAX_POINTS = 1_000_000;

    /**
     * @param diameter that of its first point
     * @param contour whether the points go around it, and not along it
     */
    public record Soma(List<Point> points, double diameter, boolean contour) {}

    /**
     * An unbranched stretch, which begins with its parent's last point.
     *
     * @param parent its parent's place among the sections, or {@link #ROOT}
     * @param place where it is in the file, for messages
     */
    public record Section(NeuriteType type, int parent, List<Point> points, String place) {

        public static final int ROOT = -1;

        public Point last() {
            return points.get(points.size() - 1);
        }
    }

    static Point rounded(double x, double y, double z) {
        return new Point((float) x, (float) y, (float) z);
    }

    /** The soma at the origin, and a compartment from each other point's parent to it, as for an SWC file. */
    Compartments pointByPoint() {
        Point centre = soma.points().stream()
                .reduce(Point.ORIGIN, Point::plus)
                .times(1.0 / soma.points().size());
        Compartments cell = new Compartments();
        cell.add(Point.ORIGIN, Point.ORIGIN, NeuriteType.SOMA);
        for (Section section : sections) {
            List<Point> points = section.points();
            for (int i = section.parent() == Section.ROOT ? 0 : 1; i < points.size(); i++) {
                cell.add(
                        i == 0 ? Point.ORIGIN : points.get(i - 1).minus(centre),
                        points.get(i).minus(centre),
                        section.type());
            }
        }
        return cell;
    }
}
