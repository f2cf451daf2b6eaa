package io.github.camelmpi.hdf5.write;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.RaggedIndex;
import io.github.camelmpi.hdf5.layout.DraftFile;

/** One rank's items of a ragged index. It writes where each item ends, and the first rank of the first write adds the leading zero. */
final class RaggedIndexWriter implements RaggedIndex {

    private final PartWriter ids;
    private final PartWriter offsets;
    private final PartWriter data;
    private boolean needsLeadingZero;
    private long rows;

    RaggedIndexWriter(PartWriter ids, PartWriter offsets, PartWriter data, boolean firstRank) {
        this.ids = ids;
        this.offsets = offsets;
        this.data = data;
        this.needsLeadingZero = firstRank;
        offsets.countsRowsOf(data);
    }

    @Override
    public void add(long id, long count) {
        if (count < 0) {
            throw new InvalidInputException("item " + Long.toUnsignedString(id) + " of " + path(ids) + " has " + count
                    + " rows, expected 0 or more");
        }
        begin();
        rows += count;
        ids.sink().put(id);
        offsets.sink().put(rows);
    }

    /** Writes the leading zero, if it is this rank's to write and no item has caused it yet. */
    void begin() {
        if (needsLeadingZero && !offsets.isContinued()) {
            offsets.sink().put(0L);
            needsLeadingZero = false;
        }
    }

    /** Checks the items against the finished data. */
    void check() {
        long written = data.part().spec().rows();
        if (rows != written) {
            throw new MpiException("the items of " + path(ids) + " own " + rows + " rows, but the task wrote " + written
                    + " rows of " + path(data));
        }
    }

    private static String path(PartWriter writer) {
        return writer.part().spec().path();
    }

    DraftFile.Index datasets() {
        return new DraftFile.Index(path(ids), path(offsets), path(data));
    }
}
