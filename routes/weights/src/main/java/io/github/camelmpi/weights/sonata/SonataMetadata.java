package io.github.camelmpi.weights.sonata;

import io.github.camelmpi.api.Hdf5Layout;
import io.github.camelmpi.api.Hdf5Reader;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.weights.format.SonataPaths;
import io.github.camelmpi.weights.model.Electrode;
import io.github.camelmpi.weights.model.Point;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The small parts of a weights file: the electrodes, the unit and the conductivity. */
final class SonataMetadata {

    private static final String UNIT = "mV/nA";

    private SonataMetadata() {}

    static void write(Population population, Hdf5Layout layout, boolean float32Positions) {
        String matrix = SonataPaths.scalingFactors(population.name());
        layout.attribute(matrix, SonataPaths.UNITS, UNIT);
        attribute(layout, matrix, SonataPaths.SIGMA, population.sigma());
        long column = 0;
        for (Electrode electrode : population.electrodes()) {
            String name = electrode.name();
            Point at = electrode.position();
            layout.value(
                    SonataPaths.electrode(name, "position"),
                    float32Positions
                            ? new float[] {(float) at.x(), (float) at.y(), (float) at.z()}
                            : new double[] {at.x(), at.y(), at.z()});
            layout.value(SonataPaths.electrode(name, "type"), electrode.type().label());
            layout.value(SonataPaths.electrode(name, "layer"), electrode.layer());
            layout.value(SonataPaths.electrode(name, "region"), electrode.region());
            // Readers take any other dataset in the group for a population, so the rest are attributes of the column.
            String columnPath = SonataPaths.electrode(name, population.name());
            layout.value(columnPath, column++);
            attribute(layout, columnPath, SonataPaths.SIGMA, electrode.sigma());
            attribute(layout, columnPath, "radius", electrode.radius());
            attribute(layout, columnPath, "thickness", electrode.thickness());
        }
    }

    private static void attribute(Hdf5Layout layout, String path, String name, @Nullable Double value) {
        if (value != null) {
            layout.attribute(path, name, value);
        }
    }

    /** Refuses to add a population to a file in which its names already mean something. */
    static void requireRoom(Path existing, Population population) {
        try (Hdf5Reader file = Hdf5Reader.open(existing)) {
            if (file.isGroup("/" + population.name())) {
                throw new InvalidInputException(existing + " already holds the population " + population.name()
                        + "; write to another file, or give this one another name");
            }
            if (file.isGroup(SonataPaths.ELECTRODES + "/" + population.name())) {
                throw new InvalidInputException(
                        "the population " + population.name() + " has the name of an electrode in " + existing);
            }
            for (Electrode electrode : population.electrodes()) {
                if (file.isDataset(SonataPaths.scalingFactors(electrode.name()))) {
                    throw new InvalidInputException(
                            "electrode " + electrode.name() + " has the name of a population in " + existing);
                }
            }
        }
    }
}
