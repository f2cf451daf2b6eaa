package io.github.camelmpi.hdf5.compress;

import io.github.camelmpi.hdf5.file.ChunkGrid;
import io.github.camelmpi.hdf5.rows.BlockSink;
import io.github.camelmpi.hdf5.rows.SpillFile;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.Deflater;

/** Applies HDF5's shuffle and deflate filters to one chunk after another, and adds each to a file. */
final class ChunkCompressor implements AutoCloseable {

    private final Deflater deflater;
    private final SpillFile output;
    private byte[] plain = new byte[0];
    private byte[] shuffled = plain;
    private final byte[] compressed = new byte[1 << 20];
    private long written;

    ChunkCompressor(int level, SpillFile output) {
        this.deflater = new Deflater(level);
        this.output = output;
    }

    /** Returns the chunk's compressed size. */
    int add(ChunkGrid grid, long chunk, BlockSink.Supply rows) {
        int length = grid.chunkBytes();
        if (plain.length < length) {
            plain = new byte[length];
            shuffled = new byte[length];
        }
        int filled = (int) (grid.start(chunk + 1) - grid.start(chunk));
        rows.read(grid.start(chunk), ByteBuffer.wrap(plain, 0, filled));
        Arrays.fill(plain, filled, length, (byte) 0);
        shuffle(plain, shuffled, length, grid.spec().type().bytes());
        deflater.reset();
        deflater.setInput(shuffled, 0, length);
        deflater.finish();
        long start = written;
        while (!deflater.finished()) {
            int bytes = deflater.deflate(compressed);
            output.write(written, ByteBuffer.wrap(compressed, 0, bytes));
            written += bytes;
        }
        return Math.toIntExact(written - start);
    }

    /** All first bytes of the values, then all second bytes, and so on. */
    private static void shuffle(byte[] from, byte[] to, int length, int width) {
        int values = length / width;
        for (int place = 0; place < width; place++) {
            for (int value = 0; value < values; value++) {
                to[place * values + value] = from[value * width + place];
            }
        }
    }

    long written() {
        return written;
    }

    @Override
    public void close() {
        deflater.end();
    }
}
