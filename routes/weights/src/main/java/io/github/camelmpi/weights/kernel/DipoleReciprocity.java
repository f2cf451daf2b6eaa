package io.github.camelmpi.weights.kernel;

import io.github.camelmpi.weights.field.FieldFile;
import io.github.camelmpi.weights.field.FieldGrid;
import io.github.camelmpi.weights.model.Compartments;
import io.github.camelmpi.weights.model.Point;
import java.util.Arrays;
import java.util.List;

/**
 * Reciprocity with the potential taken as linear across a cell: −(x − c)·E(c) / I. The centre c is the mean midpoint of
 * each cell, so the weights do not depend on which cells share a rank.
 */
final class DipoleReciprocity implements WeightKernel {

    private record Field(FieldGrid x, FieldGrid y, FieldGrid z, double current) {

        Point gradientAt(Point point) {
            return new Point(x.at(point), y.at(point), z.at(point))
                    .times(-FieldGrid.METRES_PER_MICROMETRE * Reciprocity.VOLTS_PER_AMPERE / current);
        }
    }

    private final List<Field> fields;
    private final Point[] gradients;
    private Point centre = Point.ORIGIN;

    DipoleReciprocity(List<FieldFile> files) {
        fields = files.stream()
                .map(file ->
                        new Field(file.electricField(0), file.electricField(1), file.electricField(2), file.current()))
                .toList();
        gradients = new Point[fields.size()];
    }

    @Override
    public void begin(Compartments cell) {
        Point sum = Point.ORIGIN;
        for (int i = 0; i < cell.size(); i++) {
            sum = sum.plus(cell.midpoint(i));
        }
        centre = sum.times(1.0 / cell.size());
        Arrays.setAll(gradients, e -> fields.get(e).gradientAt(centre));
    }

    @Override
    public void weigh(Compartments cell, int compartment, double[] row) {
        Point offset = cell.midpoint(compartment).minus(centre);
        for (int e = 0; e < gradients.length; e++) {
            row[e] = offset.dot(gradients[e]);
        }
    }
}
