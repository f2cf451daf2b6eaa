package io.github.camelmpi.hdf5.write;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Where a rank's part of a dataset starts: as a byte of the file, and as a row of the dataset. */
record Placement(long offset, long firstRow) {

    /** For a dataset whose rows are not all counted yet. */
    static final Placement PENDING = new Placement(-1, -1);

    boolean isPending() {
        return offset < 0;
    }

    static long[] encode(List<Placement> placements) {
        return placements.stream()
                .flatMapToLong(placement -> LongStream.of(placement.offset, placement.firstRow))
                .toArray();
    }

    static List<Placement> decode(long[] encoded) {
        return IntStream.range(0, encoded.length / 2)
                .mapToObj(i -> new Placement(encoded[2 * i], encoded[2 * i + 1]))
                .toList();
    }
}
