package io.github.camelmpi.weights.input;

import io.github.camelmpi.api.InvalidInputException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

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
        return open(table());
    }

    private CellReader open(Table table) {
        try {
            return form == Form.SEGMENTS ? new SegmentsReader(Path.of(path), table) : new CellsReader(table);
        } catch (RuntimeException e) {
            table.close();
            throw e;
        }
    }

    /** The SWC files that it names, none of which is read. */
    public Set<Path> morphologies() {
        Set<Path> files = new LinkedHashSet<>();
        if (form == Form.CELLS) {
            try (Table table = table()) {
                int column = table.column("morphology");
                while (table.next()) {
                    files.add(table.path(column));
                }
            }
        }
        return files;
    }

    private Table table() {
        return new Table(Path.of(path), "id", form == Form.SEGMENTS ? "section" : "morphology", "x", "y", "z");
    }

    /**
     * Shows every cell to the visitor, and checks what no single cell can show: that there are some, each once.
     *
     * @return notices of what the file holds that was not read
     */
    public List<String> forEach(Consumer<CellReader> visitor) {
        SeenIds ids = new SeenIds();
        int cells = 0;
        Table table = table();
        try (CellReader reader = open(table)) {
            while (reader.next()) {
                long earlier = ids.add(reader.id(), reader.line());
                if (earlier != SeenIds.NEW) {
                    String advice = form == Form.SEGMENTS ? "; keep a cell's lines together" : "";
                    throw error(reader, "duplicate id " + reader.id() + ", first on line " + earlier + advice);
                }
                if (++cells > MAX_CELLS) {
                    throw error(reader, "more than the limit of " + MAX_CELLS + " cells");
                }
                visitor.accept(reader);
            }
        }
        if (cells == 0) {
            throw new InvalidInputException(path + " has a header but no cells");
        }
        return table.notices();
    }

    private InvalidInputException error(CellReader reader, String problem) {
        return TextFile.error(Path.of(path), reader.line(), problem);
    }
}
