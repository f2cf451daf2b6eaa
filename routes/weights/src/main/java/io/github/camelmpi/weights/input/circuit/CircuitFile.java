package io.github.camelmpi.weights.input.circuit;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.weights.input.text.CsvTable;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.agrona.collections.Long2LongHashMap;

/** The file that says where the cells' compartments are. It travels to the ranks, so its path is text. */
public record CircuitFile(Form form, String path) {

    private static final int MAX_CELLS = 20_000_000;

    public enum Form {
        /** A simulator's own compartments. */
        SEGMENTS,
        /** Placed SWC morphologies. */
        CELLS
    }

    /** A cursor before the first cell. */
    public CellReader open() {
        CsvTable table = table();
        try {
            return form == Form.SEGMENTS ? new SegmentsReader(table) : new PlacedCellsReader(table);
        } catch (RuntimeException e) {
            table.close();
            throw e;
        }
    }

    /** The SWC files that it names, none of which is read. */
    public Set<Path> morphologies() {
        Set<Path> files = new LinkedHashSet<>();
        if (form == Form.CELLS) {
            try (CsvTable table = table()) {
                int column = table.column("morphology");
                while (table.next()) {
                    files.add(table.path(column));
                }
            }
        }
        return files;
    }

    private CsvTable table() {
        return new CsvTable(Path.of(path), "id", form == Form.SEGMENTS ? "section" : "morphology", "x", "y", "z");
    }

    /**
     * Shows every cell to the visitor, and checks what no single cell can show: that there are some, each once.
     *
     * @return notices of what the file holds that was not read
     */
    public List<String> forEach(Consumer<CellReader> visitor) {
        Long2LongHashMap lines = new Long2LongHashMap(16, 0.75f, CellReader.NO_LINE);
        try (CellReader reader = open()) {
            CsvTable table = reader.table;
            while (reader.next()) {
                long line = reader.position().line();
                long earlier = lines.putIfAbsent(reader.id(), line);
                if (earlier != CellReader.NO_LINE) {
                    String advice = form == Form.SEGMENTS ? "; keep a cell's lines together" : "";
                    throw table.error(line, "duplicate id " + reader.id() + ", first on line " + earlier + advice);
                }
                if (lines.size() > MAX_CELLS) {
                    throw table.error(line, "more than the limit of " + MAX_CELLS + " cells");
                }
                visitor.accept(reader);
            }
            if (lines.isEmpty()) {
                throw new InvalidInputException(path + " has a header but no cells");
            }
            return table.notices();
        }
    }
}
