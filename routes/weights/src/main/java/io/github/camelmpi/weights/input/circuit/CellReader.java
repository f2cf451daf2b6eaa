package io.github.camelmpi.weights.input.circuit;

import io.github.camelmpi.weights.input.text.CsvTable;
import io.github.camelmpi.weights.input.text.RecordCursor.Position;
import io.github.camelmpi.weights.model.Compartments;

/** A cursor over the cells of a segments file or a cells file. It holds one cell at a time. */
public abstract class CellReader implements AutoCloseable {

    /** What a map from ids to lines gives for an id that it lacks. */
    static final long NO_LINE = 0;

    final CsvTable table;
    private final Compartments compartments = new Compartments();
    private long id;
    private Position position = Position.START;

    CellReader(CsvTable table) {
        this.table = table;
    }

    /** Continues at a cell whose {@link #position} an earlier pass noted. Call it before {@link #next}. */
    public void seek(Position cell) {
        table.seek(cell);
    }

    /** Moves to the next cell; false at the end of the file. */
    public abstract boolean next();

    /** Whether the file says which neurite each compartment belongs to. */
    public abstract boolean knowsNeuriteTypes();

    /** Starts an empty cell at the table's current row. */
    void beginCell(long id) {
        this.id = id;
        position = table.position();
        compartments.clear();
    }

    public long id() {
        return id;
    }

    /** The cell's compartments, which the next cell overwrites. */
    public Compartments compartments() {
        return compartments;
    }

    /** Where the cell starts in the file. */
    public Position position() {
        return position;
    }

    @Override
    public void close() {
        table.close();
    }
}
