package io.github.camelmpi.hdf5.request;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the host tells every rank about a read. */
public record ReadRequest(
        String task, Path file, String dataset, @Nullable Object input) {

    /** As an untyped value, which travels without loading Jackson. */
    public List<@Nullable Object> encode() {
        return Arrays.asList(task, file.toString(), dataset, input);
    }

    public static ReadRequest decode(Object encoded) {
        List<?> fields = (List<?>) encoded;
        return new ReadRequest(
                (String) fields.get(0), Path.of((String) fields.get(1)), (String) fields.get(2), fields.get(3));
    }
}
