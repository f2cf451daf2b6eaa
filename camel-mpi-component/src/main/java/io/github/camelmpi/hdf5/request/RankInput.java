package io.github.camelmpi.hdf5.request;

import io.github.camelmpi.support.PlainRecord;
import org.jspecify.annotations.Nullable;

/**
 * One rank's input for a write.
 *
 * @param total how many elements all ranks have together
 * @param elements this rank's, as a list or an array of primitives; null if they are in the {@link ElementSpool}. Without a
 *     task, the columns that the host has staged.
 */
public record RankInput(
        WriteRequest request,
        long total,
        @Nullable Object elements,
        @Nullable Object common) implements PlainRecord {}
