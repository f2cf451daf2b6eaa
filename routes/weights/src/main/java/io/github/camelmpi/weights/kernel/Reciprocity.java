package io.github.camelmpi.weights.kernel;

import io.github.camelmpi.weights.field.FieldFile;
import io.github.camelmpi.weights.field.FieldGrid;
import io.github.camelmpi.weights.model.Compartments;
import io.github.camelmpi.weights.model.Point;
import java.util.List;

/** The potential that an electrode's current makes at a compartment is what that compartment's current makes at it. */
final class Reciprocity implements WeightKernel {

    /** One V/A in mV/nA. */
    static final double VOLTS_PER_AMPERE = 1e-6;

    private final FieldGrid[] potentials;
    private final double[] currents;

    Reciprocity(List<FieldFile> fields) {
        potentials = fields.stream().map(FieldFile::potential).toArray(FieldGrid[]::new);
        currents = fields.stream().mapToDouble(FieldFile::current).toArray();
    }

    @Override
    public void weigh(Compartments cell, int compartment, double[] row) {
        Point midpoint = cell.midpoint(compartment);
        for (int e = 0; e < potentials.length; e++) {
            row[e] = potentials[e].at(midpoint) / currents[e] * VOLTS_PER_AMPERE;
        }
    }
}
