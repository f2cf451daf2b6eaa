package io.github.camelmpi.weights.export;

import io.github.camelmpi.api.Communicator;
import io.github.camelmpi.weights.discretise.DividedCell;
import io.github.camelmpi.weights.input.circuit.CellTable;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.LongStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.io.output.CountingOutputStream;

/**
 * The divided morphologies of one population, in temporary files that all ranks share. Each rank divides its share of
 * the morphologies, so each is read once in all, however the cells that use it are spread and however little memory there is.
 */
final class ShapeStore implements Closeable {

    /** For each cell of a rank's morphologies: its place in the table, and its shape's offset, bytes and rows. */
    private static final int FIELDS = 4;

    private static final int MOST_OPEN = 128;

    private final CellTable table;
    private final int ranks;
    private final IntFunction<Path> fileOf;
    private final long[] offsets;
    private final int[] sizes;
    private final int[] rows;
    private final Map<Integer, FileChannel> open = new HashMap<>();

    /** Every rank must call it. */
    ShapeStore(CellTable table, Communicator all, IntFunction<Path> fileOf) throws IOException {
        this.table = table;
        this.ranks = all.size();
        this.fileOf = fileOf;
        offsets = new long[table.ids().length];
        sizes = new int[offsets.length];
        rows = new int[offsets.length];
        for (long[] ofRank : all.allGather(divideShare(all.rank()), long[].class)) {
            for (int at = 0; at < ofRank.length; at += FIELDS) {
                int cell = (int) ofRank[at];
                offsets[cell] = ofRank[at + 1];
                sizes[cell] = (int) ofRank[at + 2];
                rows[cell] = (int) ofRank[at + 3];
            }
        }
    }

    private long[] divideShare(int rank) throws IOException {
        LongStream.Builder index = LongStream.builder();
        try (CountingOutputStream out =
                new CountingOutputStream(new BufferedOutputStream(Files.newOutputStream(fileOf.apply(rank))))) {
            table.divide(cell -> owner(cell) == rank, (shape, cells) -> {
                byte[] bytes = shape.encode().array();
                int count = shape.rows();
                cells.forEach(cell -> index.add(cell)
                        .add(out.getByteCount())
                        .add(bytes.length)
                        .add(count));
                Uncheck.run(() -> out.write(bytes));
            });
        }
        return index.build().toArray();
    }

    private int owner(int cell) {
        return table.morphologyOf()[cell] % ranks;
    }

    int rows(int cell) {
        return rows[cell];
    }

    DividedCell shape(int cell) throws IOException {
        if (open.size() > MOST_OPEN) {
            close();
        }
        FileChannel file =
                open.computeIfAbsent(owner(cell), rank -> Uncheck.get(() -> FileChannel.open(fileOf.apply(rank))));
        ByteBuffer bytes = ByteBuffer.allocate(sizes[cell]);
        IOUtils.readFully(file.position(offsets[cell]), bytes);
        return DividedCell.decode(bytes.flip());
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(open.values().toArray(Closeable[]::new));
        open.clear();
    }
}
