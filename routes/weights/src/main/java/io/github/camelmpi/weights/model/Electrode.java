package io.github.camelmpi.weights.model;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.weights.format.ValueChecks;
import org.jspecify.annotations.Nullable;

/**
 * One column of the weights.
 *
 * @param name its group's name in the file
 * @param position in µm
 * @param layer a label, or {@link #NOT_GIVEN}
 * @param region a label, or {@link #NOT_GIVEN}
 * @param radius of a CSD sphere or disk, in µm; null for the type's default
 * @param thickness the half-width of a CSD plane or disk, in µm; null for half the spacing of the array
 * @param sigma the conductivity around it in S/m; null for the export's
 * @param field the path of the field file of a reciprocity electrode
 */
public record Electrode(
        String name,
        Point position,
        ElectrodeType type,
        String layer,
        String region,
        @Nullable Double radius,
        @Nullable Double thickness,
        @Nullable Double sigma,
        @Nullable String field) {

    /** The layer or region of an electrode that names none. */
    public static final String NOT_GIVEN = "NA";

    public Electrode {
        ValueChecks.requireGroupName("an electrode's name", name);
        for (int axis = 0; axis < 3; axis++) {
            if (!(Math.abs(position.along(axis)) <= Point.MAX_COORDINATE)) {
                throw new InvalidInputException(
                        "electrode " + name + " is at " + position + ", expected coordinates within ±1e12 µm");
            }
        }
        ValueChecks.requirePositive("radius of electrode " + name, radius, "µm");
        ValueChecks.requirePositive("thickness of electrode " + name, thickness, "µm");
        ValueChecks.requirePositive("sigma of electrode " + name, sigma, "S/m");
    }

    /** An electrode of a type, with every default. */
    public static Electrode of(String name, Point position, ElectrodeType type) {
        return new Electrode(name, position, type, NOT_GIVEN, NOT_GIVEN, null, null, null, null);
    }

    /** A line-source electrode, with every default. */
    public static Electrode of(String name, Point position) {
        return of(name, position, ElectrodeType.LINE_SOURCE);
    }
}
