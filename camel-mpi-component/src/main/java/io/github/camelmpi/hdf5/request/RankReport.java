package io.github.camelmpi.hdf5.request;

import io.github.camelmpi.hdf5.file.DatasetSpec;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a rank tells the host after a write.
 *
 * @param nanos its time in each {@link Phase}
 * @param datasets from the first rank, what the file gained; from the others, nothing
 * @param summary what its task returned
 */
public record RankReport(
        long[] nanos, List<Joined> datasets, @Nullable Object summary) {

    /** What a rank spends its time on. */
    public enum Phase {
        DECLARE,
        LAYOUT,
        WRITE,
        SYNC
    }

    /** A whole dataset, and each rank's rows in it. */
    public record Joined(DatasetSpec spec, long[] rowsPerRank) {}

    public List<@Nullable Object> encode() {
        List<?> joined = datasets.stream()
                .map(dataset -> List.of(dataset.spec().encode(), dataset.rowsPerRank()))
                .toList();
        return Arrays.asList(nanos, joined, summary);
    }

    public static RankReport decode(@Nullable Object encoded) {
        List<?> fields = (List<?>) Objects.requireNonNull(encoded);
        List<Joined> datasets = ((List<?>) fields.get(1))
                .stream()
                        .map(pair -> (List<?>) pair)
                        .map(pair -> new Joined(DatasetSpec.decode(pair.get(0)), (long[]) pair.get(1)))
                        .toList();
        return new RankReport((long[]) fields.get(0), datasets, fields.get(2));
    }
}
