package io.github.camelmpi.weights.input.circuit;

import io.github.camelmpi.weights.model.Compartments;
import io.github.camelmpi.weights.model.Point;

/** A rotation about the origin, as the rows of its matrix, and then a move to a position. */
record RigidTransform(Point rowX, Point rowY, Point rowZ, Point position) {

    /** From a unit quaternion. */
    static RigidTransform of(Point position, double w, double x, double y, double z) {
        return new RigidTransform(
                new Point(1 - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y)),
                new Point(2 * (x * y + w * z), 1 - 2 * (x * x + z * z), 2 * (y * z - w * x)),
                new Point(2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y)),
                position);
    }

    /** Adds the morphology's compartments, turned and moved, to {@code cell}. */
    void place(Compartments morphology, Compartments cell) {
        for (int i = 0; i < morphology.size(); i++) {
            cell.add(apply(morphology.start(i)), apply(morphology.end(i)), morphology.type(i));
        }
    }

    private Point apply(Point point) {
        return new Point(
                rowX.dot(point) + position.x(), rowY.dot(point) + position.y(), rowZ.dot(point) + position.z());
    }
}
