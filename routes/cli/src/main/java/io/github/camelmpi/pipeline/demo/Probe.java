package io.github.camelmpi.pipeline.demo;

import io.github.camelmpi.sweep.space.SearchSpace;
import io.github.camelmpi.weights.export.BoundingBox;
import io.github.camelmpi.weights.model.Cell;
import io.github.camelmpi.weights.model.Electrode;
import io.github.camelmpi.weights.model.Point;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * A straight shank with a row of contacts. Upright, it lies along y.
 *
 * @param x the middle of the row, in µm, with {@code y} and {@code z}
 * @param tiltX how far it leans towards x, in degrees
 * @param tiltZ how far it leans towards z, in degrees
 */
public record Probe(double x, double y, double z, double tiltX, double tiltZ) {

    public static final int CONTACTS = 32;

    private static final double PITCH = 20;
    private static final double LARGEST_TILT = 45;
    private static final double MARGIN = 50;

    /** The placements to choose from: anywhere among the somata. */
    static SearchSpace placementsAmong(BoundingBox somata) {
        SearchSpace.Builder space = SearchSpace.builder();
        for (int axis = 0; axis < 3; axis++) {
            space.uniform(
                    "xyz".substring(axis, axis + 1),
                    Math.floor(somata.low().along(axis) - MARGIN),
                    Math.ceil(somata.high().along(axis) + MARGIN));
        }
        return space.uniform("tiltX", -LARGEST_TILT, LARGEST_TILT)
                .uniform("tiltZ", -LARGEST_TILT, LARGEST_TILT)
                .build();
    }

    /** The probe of a trial. */
    public static Probe of(Map<String, Object> parameters) {
        double[] values = List.of("x", "y", "z", "tiltX", "tiltZ").stream()
                .mapToDouble(name -> ((Number) Objects.requireNonNull(parameters.get(name), name)).doubleValue())
                .toArray();
        return new Probe(values[0], values[1], values[2], values[3], values[4]);
    }

    static Point somaOf(Cell cell) {
        return cell.compartments().midpoint(0);
    }

    /** The contacts, from the tip upwards. */
    public List<Electrode> electrodes() {
        Point slope = new Point(Math.tan(Math.toRadians(tiltX)), 1, Math.tan(Math.toRadians(tiltZ)));
        Point step = slope.times(PITCH / slope.length());
        return IntStream.range(0, CONTACTS)
                .mapToObj(i ->
                        Electrode.of("contact_" + i, new Point(x, y, z).plus(step.times(i - (CONTACTS - 1) / 2.0))))
                .toList();
    }
}
