package io.github.camelmpi.weights.export;

import io.github.camelmpi.weights.model.Compartments;
import io.github.camelmpi.weights.model.Point;

/** The space between two corners, with sides along the axes. */
public record BoundingBox(Point low, Point high) {

    /** The smallest box that holds a cell, which must have a compartment. */
    public static BoundingBox around(Compartments cell) {
        double[] low = {cell.start(0, 0), cell.start(0, 1), cell.start(0, 2)};
        double[] high = low.clone();
        for (int i = 0; i < cell.size(); i++) {
            for (int axis = 0; axis < 3; axis++) {
                low[axis] = Math.min(low[axis], Math.min(cell.start(i, axis), cell.end(i, axis)));
                high[axis] = Math.max(high[axis], Math.max(cell.start(i, axis), cell.end(i, axis)));
            }
        }
        return new BoundingBox(new Point(low[0], low[1], low[2]), new Point(high[0], high[1], high[2]));
    }

    /** The smallest box that holds this one and a point. */
    public BoundingBox with(Point point) {
        return new BoundingBox(
                new Point(Math.min(low.x(), point.x()), Math.min(low.y(), point.y()), Math.min(low.z(), point.z())),
                new Point(Math.max(high.x(), point.x()), Math.max(high.y(), point.y()), Math.max(high.z(), point.z())));
    }

    /** How far a point is from the box; 0 inside it. */
    public double distanceTo(Point point) {
        double sum = 0;
        for (int axis = 0; axis < 3; axis++) {
            double gap =
                    Math.max(0, Math.max(low.along(axis) - point.along(axis), point.along(axis) - high.along(axis)));
            sum += gap * gap;
        }
        return Math.sqrt(sum);
    }
}
