package io.github.camelmpi.weights;

import io.github.camelmpi.weights.input.circuit.CircuitFile;
import io.github.camelmpi.weights.input.electrodes.ElectrodeList;
import io.github.camelmpi.weights.model.Cell;
import io.github.camelmpi.weights.model.Electrode;
import java.nio.file.Path;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads the inputs of an export whole, for tasks of your own. A wrong file throws
 * {@link io.github.camelmpi.api.InvalidInputException}, which names the file, the line and the cause. What a
 * file holds that is not read, such as an unknown column, is logged as a warning.
 */
public final class Inputs {

    private static final Logger LOG = LoggerFactory.getLogger(Inputs.class);

    private Inputs() {}

    /** The cells of a file of placed morphologies: {@code id,morphology,x,y,z}. */
    public static List<Cell> cells(Path file) {
        return all(CircuitFile.of(CircuitFile.Form.CELLS, file));
    }

    /** The cells of a file of a simulator's compartments: {@code id,section,x,y,z}. */
    public static List<Cell> segments(Path file) {
        return all(CircuitFile.of(CircuitFile.Form.SEGMENTS, file));
    }

    /** The biophysical cells of a SONATA circuit, as its templates divide them. It reads HDF5, so call it in a task. */
    public static List<Cell> circuit(Path configuration) {
        return all(CircuitFile.of(CircuitFile.Form.CIRCUIT, configuration));
    }

    /** The electrodes of a CSV or JSON file. */
    public static List<Electrode> electrodes(Path file) {
        ElectrodeList list = ElectrodeList.read(file);
        list.notices().forEach(LOG::warn);
        return list.electrodes();
    }

    private static List<Cell> all(CircuitFile file) {
        return file.allCells(LOG::warn);
    }
}
