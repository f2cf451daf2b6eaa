package io.github.camelmpi.hdf5.layout;

import io.github.camelmpi.wire.payload.PlainRecord;

/** Where a rank's part of a dataset starts: as a byte of the file, and as a row of the dataset. */
public record PartOffset(long offset, long firstRow) implements PlainRecord {

    /** For a dataset whose rows are not all counted yet. */
    public static final PartOffset PENDING = new PartOffset(-1, -1);

    public boolean isPending() {
        return offset < 0;
    }
}
