package io.github.camelmpi.wire.frame;

import java.util.Collection;
import java.util.Collections;
import java.util.List;

/** Consecutive ranks, by their numbers in the world. The ranks of one job are such a range. */
public record RankRange(int first, int size) {

    /** From the lowest of these ranks to the highest. */
    public static RankRange covering(Collection<Integer> ranks) {
        int first = Collections.min(ranks);
        return new RankRange(first, Collections.max(ranks) - first + 1);
    }

    /** The number after the last. */
    public int end() {
        return first + size;
    }

    public boolean contains(int rank) {
        return rank >= first && rank < end();
    }

    public boolean contains(RankRange other) {
        return other.first >= first && other.end() <= end();
    }

    public boolean overlaps(RankRange other) {
        return other.first < end() && first < other.end();
    }

    /** From the first rank of either to the last of either. */
    public RankRange span(RankRange other) {
        return covering(List.of(first, end() - 1, other.first, other.end() - 1));
    }

    @Override
    public String toString() {
        return size == 1 ? "rank " + first : "ranks " + first + " to " + (end() - 1);
    }
}
