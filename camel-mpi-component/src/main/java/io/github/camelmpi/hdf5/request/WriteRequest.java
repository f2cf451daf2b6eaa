package io.github.camelmpi.hdf5.request;

import io.github.camelmpi.hdf5.rows.ColumnOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What the host tells every rank about a write.
 *
 * @param task the user's task; empty if the ranks copy columns that the host has left in the staging folder
 * @param target the path at which the host will publish the file
 * @param staging the folder for the unfinished file and everything temporary
 * @param append whether the file starts as a copy of the target
 */
public record WriteRequest(
        String task,
        Path target,
        Path staging,
        boolean append,
        boolean sync,
        boolean collective,
        int blockBytes,
        Map<String, String> hints,
        ColumnOptions columns) {

    /** The unfinished file in a staging folder. */
    public static Path draftIn(Path staging) {
        return staging.resolve("draft");
    }

    public Path draft() {
        return draftIn(staging);
    }

    /** As an untyped value, which travels without loading Jackson. */
    public List<Object> encode() {
        return List.of(
                task,
                target.toString(),
                staging.toString(),
                append,
                sync,
                collective,
                blockBytes,
                hints,
                columns.encode());
    }

    @SuppressWarnings("unchecked")
    static WriteRequest decode(Object encoded) {
        List<?> fields = (List<?>) encoded;
        return new WriteRequest(
                (String) fields.get(0),
                Path.of((String) fields.get(1)),
                Path.of((String) fields.get(2)),
                (Boolean) fields.get(3),
                (Boolean) fields.get(4),
                (Boolean) fields.get(5),
                (Integer) fields.get(6),
                (Map<String, String>) fields.get(7),
                ColumnOptions.decode(fields.get(8)));
    }
}
