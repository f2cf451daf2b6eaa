package io.github.camelmpi.weights.export;

import io.github.camelmpi.weights.input.text.RecordCursor.Position;

/**
 * One rank's consecutive cells of a circuit's file.
 *
 * @param start where the first one is in the file
 * @param rows how many compartments they have in all
 */
public record CellRange(Position start, long[] ids, long rows) {}
