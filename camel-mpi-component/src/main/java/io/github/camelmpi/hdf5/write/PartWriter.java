package io.github.camelmpi.hdf5.write;

import io.github.camelmpi.hdf5.compress.Compression;
import io.github.camelmpi.hdf5.io.BlockWriter;
import io.github.camelmpi.hdf5.layout.DatasetPart;
import io.github.camelmpi.hdf5.layout.PartOffset;
import io.github.camelmpi.hdf5.rows.BlockPool;
import io.github.camelmpi.hdf5.rows.BlockSink;
import io.github.camelmpi.hdf5.rows.SpillFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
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

    /** Whether the file has rows of this dataset already. */
    boolean isContinued() {
        return offset.continued();
    }

    /** Whether it has a place in the file before its rows are written. */
    boolean isPlaced() {
        return !offset.isPending();
    }

    /** Lets the sink take rows; {@code file} takes them if they have a place. */
    void open(BlockSink.Drain file) {
        spilled = offset.isPending();
        long start = offset.offset();
        sink.startAt(offset.firstRow());
        sink.drainTo(spilled ? spill : (position, block) -> file.write(start + position, block));
    }

    void finish() {
        part = new DatasetPart(part.spec().withRows(sink.finish()), part.shared(), part.table());
    }

    boolean hasSpill() {
        return spilled && part.spec().bytes() > 0;
    }

    /** Moves the spilled rows to the place that they now have. */
    void copySpill(BlockWriter file, BlockPool blocks) {
        BlockSink copy = new BlockSink(part.spec(), blocks);
        copy.drainTo((position, block) -> file.write(offset.offset() + position, block));
        copy.putAll(spill, 0);
        spill.delete();
    }

    /** Its spilled rows, for compression. */
    Compression.Piece piece() {
        return new Compression.Piece(part.spec(), spill.file());
    }

    /** Makes the row numbers of an index absolute, once the indexed rows have their place. */
    void shiftIndex() {
        ByteBuffer block = ByteBuffer.allocate(indexed == null ? 0 : 64 << 10).order(ByteOrder.LITTLE_ENDIAN);
        for (long done = 0; indexed != null && done < part.spec().bytes(); done += block.limit()) {
            spill.read(done, block.clear().limit((int)
                    Math.min(block.capacity(), part.spec().bytes() - done)));
            for (int at = 0; at < block.limit(); at += Long.BYTES) {
                block.putLong(at, block.getLong(at) + indexed.offset.firstRow());
            }
            spill.write(done, block.rewind());
        }
    }
}
