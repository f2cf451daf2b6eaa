package io.github.camelmpi.weights.discretise;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.weights.input.morphology.Morphology;
import io.github.camelmpi.weights.input.morphology.Morphology.Soma;
import io.github.camelmpi.weights.model.Point;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.SingularValueDecomposition;

/** The length of the cylinder that the simulator makes of a soma. */
final class SomaLength {

    private static final int STEPS = 100;

    /** The length of a contour is within 0.9 µm of NEURON's. */
    private static final double DOUBT = 1;

    private SomaLength() {}

    /** Refuses a soma for which the count might be another. */
    static double compartments(Morphology morphology, CellRule rule) {
        Soma soma = morphology.soma();
        Polyline line = Polyline.of(soma.points());
        if (soma.points().size() == 1 || !soma.contour()) {
            return rule.compartments(soma.points().size() == 1 ? Math.abs(soma.diameter()) : line.length());
        }
        double length = extent(line.steps(0, line.length(), STEPS));
        double fewest = rule.compartments(Math.max(0, length - DOUBT));
        if (fewest != rule.compartments(length + DOUBT)) {
            throw new InvalidInputException(String.format(
                    Locale.ROOT,
                    "%s: the soma is about %.1f µm long, too close to call between %.0f and %.0f compartments. %s",
                    morphology.name(),
                    length,
                    fewest,
                    rule.compartments(length + DOUBT),
                    CellRule.WAY_OUT));
        }
        return fewest;
    }

    /** Along the principal axis, without the two outermost points. */
    private static double extent(List<Point> points) {
        Point mean = points.stream().reduce(Point.ORIGIN, Point::plus).times(1.0 / points.size());
        double[][] centred = points.stream()
                .map(point -> point.minus(mean))
                .map(point -> new double[] {point.x(), point.y(), point.z()})
                .toArray(double[][]::new);
        RealMatrix matrix = MatrixUtils.createRealMatrix(centred);
        double[] along =
                matrix.operate(new SingularValueDecomposition(matrix).getV().getColumn(0));
        Arrays.sort(along);
        return along[along.length - 2] - along[1];
    }
}
