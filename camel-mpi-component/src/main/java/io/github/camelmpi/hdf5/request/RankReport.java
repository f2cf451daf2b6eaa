package io.github.camelmpi.hdf5.request;

import io.github.camelmpi.hdf5.file.DatasetSpec;
import io.github.camelmpi.support.PlainRecord;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a rank tells the host after a write.
 *
 * @param nanos its time in each {@link Phase}
 * @param datasets from the first rank, what the file gained; from the others, nothing
 * @param summary what its task returned
 * @param needless whether there was nothing to write: the file has the key, or is packed already
 */
public record RankReport(
        long[] nanos, List<Joined> datasets, @Nullable Object summary, boolean needless) implements PlainRecord {

    public static final RankReport NEEDLESS = new RankReport(new long[Phase.values().length], List.of(), null, true);

    /** What a rank spends its time on. */
    public enum Phase {
        DECLARE,
        LAYOUT,
        WRITE,
        SYNC
    }

    /** A whole dataset, and each rank's rows in it. */
    public record Joined(DatasetSpec spec, long[] rowsPerRank) {}
}
