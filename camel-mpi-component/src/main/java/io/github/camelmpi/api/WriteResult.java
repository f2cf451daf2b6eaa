package io.github.camelmpi.api;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@code mpi:write} wrote.
 *
 * @param path the file, as an absolute path
 * @param bytes its size, without the companions of an extended file
 * @param datasets the datasets that the write added or extended, by absolute path, in the order of their declaration, without the metadata; none for a repeat
 * @param timings the time of each phase, in order: {@code input}, {@code declare}, {@code layout}, {@code write},
 *     {@code sync} and {@code publish}; of those on the ranks, the longest that any rank took
 * @param summaries what each rank's {@link WriteTask.Rows#write} returned, as untyped values in rank order
 */
public record WriteResult(
        Path path,
        long bytes,
        Map<String, Dataset> datasets,
        Map<String, Duration> timings,
        List<@Nullable Object> summaries) {

    /** One dataset with all its rows, and how many of them each rank wrote in this write. */
    public record Dataset(Hdf5Type type, List<Long> shape, List<Long> rowsPerRank) {}
}
