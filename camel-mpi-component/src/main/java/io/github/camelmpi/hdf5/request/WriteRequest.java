package io.github.camelmpi.hdf5.request;

import io.github.camelmpi.hdf5.publish.FileExist;
import io.github.camelmpi.hdf5.rows.ColumnOptions;
import io.github.camelmpi.hdf5.rows.SpillFile;
import java.nio.file.Path;
import java.util.Map;

/**
 * What the host tells every rank about a write.
 *
 * @param task the user's task; empty if the ranks copy columns that the host has left in {@code inputs}
 * @param target the path at which the host will publish the file
 * @param staging the folder for the unfinished file and everything temporary
 * @param inputs the folder in which the host has left what was too long to send
 * @param exists whether there is a file at that path
 * @param gzipLevel from 1 to 9, or 0 for no compression
 * @param key what tells this write from a repeat of it; empty if there is none
 */
public record WriteRequest(
        String task,
        Path target,
        Path staging,
        Path inputs,
        FileExist fileExist,
        boolean exists,
        int gzipLevel,
        String key,
        boolean sync,
        boolean collective,
        int blockBytes,
        Map<String, String> hints,
        ColumnOptions columns) {

    /** The task that writes the file again as a single one. */
    public static final String PACK = "camel-mpi.pack";

    /** The task that writes the tensors of a model file. */
    public static final String TENSORS = "camel-mpi.tensors";

    /** Whether the write adds to a file that is there. */
    public boolean addsToFile() {
        return exists && fileExist.keeps() && !packs();
    }

    public boolean packs() {
        return task.equals(PACK);
    }

    public boolean extendsFile() {
        return fileExist == FileExist.Extend && !packs();
    }

    /** Where a rank's rows of one dataset wait for their place. */
    public SpillFile spill(int rank, int part) {
        return new SpillFile(staging.resolve("rows-" + rank + "-" + part));
    }

    /** The unfinished file. */
    public Path draft() {
        return staging.resolve("draft");
    }
}
