package io.github.camelmpi.hdf5.write;

import io.github.camelmpi.hdf5.io.BlockWriter;
import io.github.camelmpi.hdf5.layout.DatasetPart;
import io.github.camelmpi.hdf5.layout.PartOffset;
import io.github.camelmpi.hdf5.rows.BlockPool;
import io.github.camelmpi.hdf5.rows.BlockSink;
import io.github.camelmpi.hdf5.rows.SpillFile;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Writes one rank's rows of one dataset: straight to the file if their offset is known, else through a spill file. */
final class PartWriter {

    private final BlockSink sink;
    private final SpillFile spill;
    private DatasetPart part;
    private PartOffset offset = PartOffset.PENDING;
    private boolean spilled;
    private @Nullable PartWriter indexed;

    PartWriter(DatasetPart part, BlockSink sink, SpillFile spill) {
        this.part = part;
        this.sink = sink;
        this.spill = spill;
    }

    BlockSink sink() {
        return sink;
    }

    /** The part as declared; after {@link #finish}, with the rows that it has. */
    DatasetPart part() {
        return part;
    }

    /** Says that the values are row numbers within this rank's part of another dataset, to be made absolute. */
    void countsRowsOf(PartWriter data) {
        indexed = data;
    }

    void place(PartOffset start) {
        offset = start;
    }

    /** Lets the sink take rows. */
    void open(BlockWriter file) {
        spilled = offset.isPending();
        long start = offset.offset();
        sink.startAt(offset.firstRow());
        sink.drainTo(spilled ? spill : (position, block) -> file.write(start + position, block));
    }

    void finish() {
        part = new DatasetPart(part.spec().withRows(sink.finish()), part.shared());
    }

    boolean hasSpill() {
        return spilled && part.spec().bytes() > 0;
    }

    /** Moves the spilled rows to the place that they now have. */
    void copySpill(BlockWriter file, BlockPool blocks) {
        BlockSink copy = new BlockSink(part.spec(), blocks);
        copy.drainTo((position, block) -> file.write(offset.offset() + position, shifted(block)));
        copy.putAll(spill, 0);
        spill.delete();
    }

    private ByteBuffer shifted(ByteBuffer block) {
        if (indexed != null) {
            for (int at = 0; at < block.limit(); at += Long.BYTES) {
                block.putLong(at, block.getLong(at) + indexed.offset.firstRow());
            }
        }
        return block;
    }
}
