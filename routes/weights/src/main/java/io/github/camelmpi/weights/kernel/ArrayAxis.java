package io.github.camelmpi.weights.kernel;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.weights.model.Electrode;
import io.github.camelmpi.weights.model.ElectrodeType;
import io.github.camelmpi.weights.model.Point;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.linear.Array2DRowRealMatrix;
import org.hipparchus.linear.EigenDecompositionSymmetric;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.RealVector;

/**
 * The line along which an array of electrodes lies.
 *
 * @param direction the first principal component of their positions, of length 1
 * @param spacing the mean gap along it between consecutive electrodes that are not level, in µm
 */
record ArrayAxis(Point direction, double spacing) {

    private static final double LEVEL = 0.001;

    /** Of the electrodes of a type. If they are all in one place, of all CSD electrodes, and then of all. */
    static ArrayAxis of(ElectrodeType type, List<Electrode> electrodes) {
        return Stream.<Predicate<ElectrodeType>>of(type::equals, ElectrodeType::isCsd, any -> true)
                .map(member -> electrodes.stream()
                        .filter(electrode -> member.test(electrode.type()))
                        .map(Electrode::position)
                        .toList())
                .flatMap(positions -> through(positions).stream())
                .findFirst()
                .orElseThrow(() -> new InvalidInputException(
                        type.label() + " needs electrodes in at least two places, to find the array's axis"));
    }

    private static Optional<ArrayAxis> through(List<Point> positions) {
        if (positions.stream().distinct().count() < 2) {
            return Optional.empty();
        }
        Point direction = principalComponent(positions);
        OptionalDouble spacing = IntStream.range(1, positions.size())
                .mapToDouble(i ->
                        Math.abs(positions.get(i).minus(positions.get(i - 1)).dot(direction)))
                .filter(gap -> gap > LEVEL)
                .average();
        return spacing.isEmpty() ? Optional.empty() : Optional.of(new ArrayAxis(direction, spacing.getAsDouble()));
    }

    private static Point principalComponent(List<Point> positions) {
        Point mean = positions.stream().reduce(Point.ORIGIN, Point::plus).times(1.0 / positions.size());
        double[][] offsets = positions.stream()
                .map(position -> position.minus(mean))
                .map(offset -> new double[] {offset.x(), offset.y(), offset.z()})
                .toArray(double[][]::new);
        RealMatrix centred = new Array2DRowRealMatrix(offsets);
        RealMatrix scatter = centred.transposeMultiply(centred);
        RealVector largest =
                new EigenDecompositionSymmetric(scatter).getEigenvector(0).unitVector();
        return new Point(largest.getEntry(0), largest.getEntry(1), largest.getEntry(2));
    }
}
