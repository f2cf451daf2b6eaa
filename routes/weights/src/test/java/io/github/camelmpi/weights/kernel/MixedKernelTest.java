package io.github.camelmpi.weights.kernel;

import static io.github.camelmpi.weights.model.ElectrodeType.CSD_DISK;
import static io.github.camelmpi.weights.model.ElectrodeType.CSD_PLANE;
import static io.github.camelmpi.weights.model.ElectrodeType.CSD_SPHERE;
import static io.github.camelmpi.weights.model.ElectrodeType.POINT_SOURCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.weights.model.Compartments;
import io.github.camelmpi.weights.model.Electrode;
import io.github.camelmpi.weights.model.ElectrodeType;
import io.github.camelmpi.weights.model.NeuriteType;
import io.github.camelmpi.weights.model.Point;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MixedKernelTest {

    private static final List<Point> MIDPOINTS =
            List.of(z(10), z(10.5), new Point(500, 0, 0), new Point(501, 0, 0), new Point(6, 8, 0), z(-19));

    /** The values are BlueRecording's. */
    @ParameterizedTest
    @CsvSource({"CSD_SPHERE,,100010", "CSD_DISK,,101010", "CSD_PLANE,,101110", "CSD_PLANE,20,111111"})
    void csdVolumesHoldTheReferenceMidpointsHoweverTheArrayIsTurned(
            ElectrodeType type, Double thickness, String inside) {
        Point u = new Point(2, 3, 6).times(1 / 7.0);
        Point v = new Point(3, -6, 2).times(1 / 7.0);
        UnaryOperator<Point> turned =
                p -> u.times(p.x()).plus(v.times(p.y())).plus(u.cross(v).times(p.z()));
        for (UnaryOperator<Point> frame : List.of(UnaryOperator.<Point>identity(), turned)) {
            List<Electrode> array = Stream.of(0, 20, 40)
                    .map(z -> new Electrode("e" + z, frame.apply(z(z)), type, "NA", "NA", null, thickness, null, null))
                    .toList();
            assertThat(firstColumn(array, MIDPOINTS.stream().map(frame).toList()))
                    .isEqualTo(inside);
        }
    }

    @Test
    void theDefaultThicknessIgnoresLevelElectrodesAndOtherTypes() {
        List<Electrode> array = List.of(
                Electrode.of("a", new Point(1, 0, 0), CSD_PLANE),
                Electrode.of("b", new Point(-1, 0, 0), CSD_PLANE),
                Electrode.of("far", new Point(9000, 0, 0), CSD_SPHERE),
                Electrode.of("c", new Point(1, 0, 20), CSD_PLANE),
                Electrode.of("d", new Point(-1, 0, 20), CSD_PLANE));

        assertThat(firstColumn(array, MIDPOINTS)).isEqualTo("101110");
    }

    @Test
    void aLonePlaneTakesItsAxisFromTheOtherElectrodes() {
        Electrode plane = Electrode.of("plane", z(0), CSD_PLANE);

        assertThat(firstColumn(List.of(plane, Electrode.of("disk", z(20), CSD_DISK)), MIDPOINTS))
                .isEqualTo("101110");
        assertThatThrownBy(() -> firstColumn(List.of(plane), MIDPOINTS))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("ObjectiveCSD_Plane needs electrodes in at least two places");
    }

    @Test
    void eachColumnFollowsItsOwnTypeAndConductivity() {
        Point above = new Point(5, 10, 0);
        List<Electrode> electrodes = List.of(
                Electrode.of("line", above),
                Electrode.of("sphere", above, CSD_SPHERE),
                new Electrode("salty", above, POINT_SOURCE, "NA", "NA", null, null, 2 * 0.277, null),
                Electrode.of("on it", new Point(5, 0, 0)),
                Electrode.of("at its middle", new Point(5, 0, 0), POINT_SOURCE));
        Compartments cell = new Compartments();
        cell.add(Point.ORIGIN, new Point(10, 0, 0), NeuriteType.AXON);
        double[] row = new double[5];
        MixedKernel kernel = new MixedKernel(electrodes, 0.277, 0.5);

        kernel.weigh(cell, 0, row);

        double[] expected = {0.02764882333303548, 1, 0.028728329077959445 / 2, 0.17226787113050104, 0.5745665815591889};
        assertThat(row).containsExactly(expected, within(1e-15));
        assertThat(kernel.clamped()).isEqualTo(2);
    }

    private static String firstColumn(List<Electrode> electrodes, List<Point> midpoints) {
        MixedKernel kernel = new MixedKernel(electrodes, 0.277, 0.5);
        return midpoints.stream()
                .map(midpoint -> {
                    Compartments cell = new Compartments();
                    cell.add(midpoint.minus(z(30)), midpoint.plus(z(30)), NeuriteType.BASAL);
                    double[] row = new double[electrodes.size()];
                    kernel.weigh(cell, 0, row);
                    return String.valueOf((int) row[0]);
                })
                .collect(Collectors.joining());
    }

    private static Point z(double z) {
        return new Point(0, 0, z);
    }
}
