package io.github.camelmpi.world.supervise;

import io.github.camelmpi.wire.frame.Frame;
import io.github.camelmpi.wire.frame.RankRange;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Who the ranks of one launch are, and when each was last heard. It counts them from 0, and names them as the world does. */
final class RankRoster {

    private static final int MOST_NAMED = 16;

    private final Frame.@Nullable Ready[] ranks;
    private final long[] heardAt;
    private final int firstRank;
    private int ready;

    RankRoster(RankRange range) {
        firstRank = range.first();
        ranks = new Frame.Ready[range.size()];
        heardAt = new long[range.size()];
    }

    void enter(int rank, Frame.Ready who, long now) {
        ready += ranks[rank] == null ? 1 : 0;
        ranks[rank] = who;
        if (isComplete()) {
            heardAll(now);
        }
    }

    boolean isComplete() {
        return ready == ranks.length;
    }

    /** The first few ranks that are not ready. */
    List<Integer> missing() {
        return IntStream.range(0, ranks.length)
                .filter(rank -> ranks[rank] == null)
                .limit(MOST_NAMED)
                .map(rank -> firstRank + rank)
                .boxed()
                .toList();
    }

    List<Frame.Ready> ranks() {
        return Arrays.stream(ranks).filter(Objects::nonNull).toList();
    }

    String describe(int rank) {
        Frame.Ready known = ranks[rank];
        return "rank " + (firstRank + rank) + (known == null ? "" : " (" + known.host() + ")");
    }

    void heard(int rank, long now) {
        heardAt[rank] = now;
    }

    void heardAll(long now) {
        Arrays.fill(heardAt, now);
    }

    /** The rank to blame for a silence. All are heard through rank 0, so when it is quiet too, the blame is its. */
    OptionalInt silent(long now, long timeoutNanos) {
        for (int rank = 0; rank < heardAt.length; rank++) {
            if (now - heardAt[rank] > timeoutNanos) {
                return OptionalInt.of(now - heardAt[0] > timeoutNanos / 2 ? 0 : rank);
            }
        }
        return OptionalInt.empty();
    }
}
