package io.github.camelmpi.hdf5.rows;

/** One rank's contiguous part of some items. The parts differ in size by one at most, and the larger come first. */
public record Partition(long first, long count) {

    public static Partition of(long total, int rank, int ranks) {
        long each = total / ranks;
        long larger = total % ranks;
        return new Partition(rank * each + Math.min(rank, larger), each + (rank < larger ? 1 : 0));
    }
}
