package io.github.camelmpi.weights.input.circuit;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.weights.model.Compartments;
import io.github.camelmpi.weights.model.Point;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** A rotation about the origin, as the rows of its matrix, and then a move to a position. */
record RigidTransform(Point rowX, Point rowY, Point rowZ, Point position) implements UnaryOperator<Point> {

    /** How many numbers give one: a position, and a unit quaternion. */
    static final int NUMBERS = 7;

    /** From the numbers at an offset. */
    static RigidTransform of(double[] numbers, int at) {
        Point position = new Point(numbers[at], numbers[at + 1], numbers[at + 2]);
        double w = numbers[at + 3];
        double x = numbers[at + 4];
        double y = numbers[at + 5];
        double z = numbers[at + 6];
        return new RigidTransform(
                new Point(1 - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y)),
                new Point(2 * (x * y + w * z), 1 - 2 * (x * x + z * z), 2 * (y * z - w * x)),
                new Point(2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y)),
                position);
    }

    /** Normalises the quaternion among the numbers at an offset. */
    static void normalise(double[] numbers, int at, Function<String, InvalidInputException> error) {
        double norm = Math.sqrt(Arrays.stream(numbers, at + 3, at + NUMBERS)
                .map(part -> part * part)
                .sum());
        if (!(norm > 1e-9 && norm < 1e9)) {
            throw error.apply("the quaternion has length " + norm + ", so it is no rotation; 1,0,0,0 turns nothing");
        }
        for (int i = at + 3; i < at + NUMBERS; i++) {
            numbers[i] /= norm;
        }
    }

    /** Adds the morphology's compartments, turned and moved, to {@code cell}. */
    void place(Compartments morphology, Compartments cell) {
        for (int i = 0; i < morphology.size(); i++) {
            cell.add(apply(morphology.start(i)), apply(morphology.end(i)), morphology.type(i));
        }
    }

    @Override
    public Point apply(Point point) {
        return new Point(
                rowX.dot(point) + position.x(), rowY.dot(point) + position.y(), rowZ.dot(point) + position.z());
    }
}
