package io.github.camelmpi.hdf5.request;

import io.github.camelmpi.hdf5.rows.ColumnOptions;
import java.nio.file.Path;
import java.util.Map;

/**
 * What the host tells every rank about a write.
 *
 * @param task the user's task; empty if the ranks copy columns that the host has left in {@code inputs}
 * @param target the path at which the host will publish the file
 * @param staging the folder for the unfinished file and everything temporary
 * @param inputs the folder in which the host has left what was too long to send
 * @param append whether the file starts as a copy of the target
 */
public record WriteRequest(
        String task,
        Path target,
        Path staging,
        Path inputs,
        boolean append,
        boolean sync,
        boolean collective,
        int blockBytes,
        Map<String, String> hints,
        ColumnOptions columns) {

    /** The unfinished file. */
    public Path draft() {
        return staging.resolve("draft");
    }
}
