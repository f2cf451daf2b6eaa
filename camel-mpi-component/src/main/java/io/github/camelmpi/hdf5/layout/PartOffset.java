package io.github.camelmpi.hdf5.layout;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Where a rank's part of a dataset starts: as a byte of the file, and as a row of the dataset. */
public record PartOffset(long offset, long firstRow) {

    /** For a dataset whose rows are not all counted yet. */
    public static final PartOffset PENDING = new PartOffset(-1, -1);

    public boolean isPending() {
        return offset < 0;
    }

    static long[] encode(List<PartOffset> placements) {
        return placements.stream()
                .flatMapToLong(placement -> LongStream.of(placement.offset, placement.firstRow))
                .toArray();
    }

    public static List<PartOffset> decode(long[] encoded) {
        return IntStream.range(0, encoded.length / 2)
                .mapToObj(i -> new PartOffset(encoded[2 * i], encoded[2 * i + 1]))
                .toList();
    }
}
