package io.github.camelmpi.hdf5.layout;

import io.github.camelmpi.support.PlainRecord;

/**
 * Where a rank's part of a dataset starts: as a byte of the file, and as a row of the dataset. Either is negative while
 * it is not known, and a compressed dataset's part has no byte.
 *
 * @param continued whether the file has rows of this dataset already
 */
public record PartOffset(long offset, long firstRow, boolean continued) implements PlainRecord {

    public static final PartOffset PENDING = new PartOffset(-1, -1, false);

    public boolean isPending() {
        return offset < 0;
    }
}
