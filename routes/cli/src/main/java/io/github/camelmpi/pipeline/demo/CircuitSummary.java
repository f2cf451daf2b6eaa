package io.github.camelmpi.pipeline.demo;

import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.weights.export.BoundingBox;
import io.github.camelmpi.weights.input.circuit.CircuitFile;
import io.github.camelmpi.weights.model.Cell;
import io.github.camelmpi.weights.model.Compartments;
import java.util.List;
import org.slf4j.LoggerFactory;

/**
 * What the demo's host must know of a circuit, which may be on a remote cluster.
 *
 * @param somata the box that holds them all
 * @param fingerprint tells this circuit's geometry from another's
 */
public record CircuitSummary(int cells, BoundingBox somata, long fingerprint) {

    /** Sums up a file of cells on a rank. */
    public static final class OnRank implements Task<CircuitFile, CircuitSummary> {

        @Override
        public CircuitSummary run(CircuitFile file, TaskContext context) {
            return of(file);
        }
    }

    static CircuitSummary of(CircuitFile file) {
        List<Cell> cells = file.allCells(LoggerFactory.getLogger(CircuitSummary.class)::warn);
        BoundingBox somata = new BoundingBox(Probe.somaOf(cells.get(0)), Probe.somaOf(cells.get(0)));
        long hash = 0;
        for (Cell cell : cells) {
            somata = somata.with(Probe.somaOf(cell));
            Compartments parts = cell.compartments();
            for (int i = 0; i < parts.size(); i++) {
                for (int axis = 0; axis < 3; axis++) {
                    hash = 1_000_003 * (1_000_003 * hash + Double.hashCode(parts.start(i, axis)))
                            + Double.hashCode(parts.end(i, axis));
                }
            }
        }
        return new CircuitSummary(cells.size(), somata, hash);
    }
}
