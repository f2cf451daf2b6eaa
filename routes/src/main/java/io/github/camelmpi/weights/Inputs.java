package io.github.camelmpi.weights;

import io.github.camelmpi.weights.input.CircuitFile;
import io.github.camelmpi.weights.input.ElectrodeList;
import io.github.camelmpi.weights.model.Cell;
import io.github.camelmpi.weights.model.Electrode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads the inputs of an export whole, for tasks of your own. A wrong file throws
 * {@link io.github.camelmpi.api.InvalidInputException}, which names the file, the line and the cause.
 */
public final class Inputs {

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
        return ElectrodeList.read(file).electrodes();
    }

    private static List<Cell> all(CircuitFile file) {
        List<Cell> cells = new ArrayList<>();
        file.forEach(cell -> cells.add(new Cell(cell.id(), cell.compartments().copy())));
        return cells;
    }
}
