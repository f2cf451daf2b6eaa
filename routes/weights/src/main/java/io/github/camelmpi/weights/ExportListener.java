package io.github.camelmpi.weights;

import java.nio.file.Path;

/** Hears how an export goes, for a progress display. Its methods must not block. */
public interface ExportListener {

    /**
     * What is about to be written.
     *
     * @param bytes the size of the population's datasets, which is nearly that of the file
     */
    record Forecast(Path file, long cells, long rows, int electrodes, long bytes) {}

    /** Called on the route's thread once the inputs have been checked, before the ranks start. If the ranks must first divide morphologies, it is called when they have, on a thread of the world. */
    default void starting(Forecast forecast) {}

    /** Called on the route's thread with something that the user should know, and that does not stop the export. */
    default void notice(String message) {}

    /** Called on a thread of the world, a few times a second. */
    default void progressed(long rows, long totalRows) {}
}
