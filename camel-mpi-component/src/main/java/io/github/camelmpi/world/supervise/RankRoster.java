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
    private List<String> tasks = List.of();
    private int ready;

    /** No rank was last heard before this, so until the timeout has passed since then there is none to look for. */
    private long earliest;

    RankRoster(RankRange range) {
        firstRank = range.first();
        ranks = new Frame.Ready[range.size()];
        heardAt = new long[range.size()];
    }

    void enter(int rank, Frame.Ready who, long now) {
        ready += ranks[rank] == null ? 1 : 0;
        // All ranks name the same tasks, and one list of them is enough.
        tasks = who.tasks().equals(tasks) ? tasks : who.tasks();
        ranks[rank] = new Frame.Ready(
                who.size(), who.host(), who.pid(), who.localRank(), who.device(), tasks, who.hardware());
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
        earliest = now;
    }

    /** The rank to blame for a silence. All are heard through rank 0, so when it is quiet too, the blame is its. */
    OptionalInt silent(long now, long timeoutNanos) {
        if (now - earliest <= timeoutNanos) {
            return OptionalInt.empty();
        }
        long longest = 0;
        for (int rank = 0; rank < heardAt.length; rank++) {
            if (now - heardAt[rank] > timeoutNanos) {
                return OptionalInt.of(now - heardAt[0] > timeoutNanos / 2 ? 0 : rank);
            }
            longest = Math.max(longest, now - heardAt[rank]);
        }
        earliest = now - longest;
        return OptionalInt.empty();
    }
}
