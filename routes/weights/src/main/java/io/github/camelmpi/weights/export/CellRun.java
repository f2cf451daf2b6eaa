package io.github.camelmpi.weights.export;

/**
 * One rank's consecutive cells of a circuit's file.
 *
 * @param offset where the first one starts in the file's text
 * @param line and on which line
 * @param rows how many compartments they have in all
 */
public record CellRun(long offset, long line, long[] ids, long rows) {

    static final CellRun EMPTY = new CellRun(0, 0, new long[0], 0);
}
