package io.github.camelmpi.weights;

import io.github.camelmpi.weights.input.circuit.CircuitFile;
import io.github.camelmpi.weights.input.electrodes.ElectrodeList;
import io.github.camelmpi.weights.model.Cell;
import io.github.camelmpi.weights.model.Electrode;
import java.nio.file.Path;
import java.util.ArrayList;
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

    /** The cells of a file of placed SWC morphologies: {@code id,morphology,x,y,z}. */
    public static List<Cell> cells(Path file) {
        return all(new CircuitFile(CircuitFile.Form.CELLS, file.toString()));
    }

    /** The cells of a file of a simulator's compartments: {@code id,section,x,y,z}. */
    public static List<Cell> segments(Path file) {
        return all(new CircuitFile(CircuitFile.Form.SEGMENTS, file.toString()));
    }

    /** The electrodes of a CSV or JSON file. */
    public static List<Electrode> electrodes(Path file) {
        ElectrodeList list = ElectrodeList.read(file);
        list.notices().forEach(LOG::warn);
        return list.electrodes();
    }

    private static List<Cell> all(CircuitFile file) {
        List<Cell> cells = new ArrayList<>();
        file.forEach(cell -> cells.add(new Cell(cell.id(), cell.compartments().copy())))
                .forEach(LOG::warn);
        return cells;
    }
}
