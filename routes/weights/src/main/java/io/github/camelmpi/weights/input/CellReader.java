package io.github.camelmpi.weights.input;

import io.github.camelmpi.weights.model.Compartments;

/** A cursor over the cells of a segments file or a cells file. It holds one cell at a time. */
public interface CellReader extends AutoCloseable {

    /** Continues at a cell whose {@link #offset} and {@link #line} an earlier pass noted. Call it before {@link #next}. */
    void seek(long offset, long line);

    /** Moves to the next cell; false at the end of the file. */
    boolean next();

    long id();

    /** The cell's compartments, which the next cell overwrites. */
    Compartments compartments();

    /** Where the cell starts in the file's text. */
    long offset();

    long line();

    /** Whether the file says which neurite each compartment belongs to. */
    boolean knowsNeuriteTypes();

    @Override
    void close();
}
