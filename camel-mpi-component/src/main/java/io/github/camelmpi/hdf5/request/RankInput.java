package io.github.camelmpi.hdf5.request;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One rank's input for a write.
 *
 * @param total how many elements all ranks have together
 * @param elements this rank's, as a list or an array of primitives; null if they are in the {@link ElementSpool}. Without a
 *     task, the columns that the host has staged.
 */
public record RankInput(
        WriteRequest order,
        long total,
        @Nullable Object elements,
        @Nullable Object common) {

    /** As an untyped value, which travels without loading Jackson. */
    public List<@Nullable Object> encode() {
        return Arrays.asList(order.encode(), total, elements, common);
    }

    public static RankInput decode(Object encoded) {
        List<?> fields = (List<?>) encoded;
        return new RankInput(
                WriteRequest.decode(Objects.requireNonNull(fields.get(0))),
                (Long) fields.get(1),
                fields.get(2),
                fields.get(3));
    }
}
