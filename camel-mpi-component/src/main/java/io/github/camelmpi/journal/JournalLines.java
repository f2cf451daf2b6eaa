package io.github.camelmpi.journal;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Arrays;

/** Reads single lines of a journal by their offsets, while it is written or afterwards. One thread uses it. */
public final class JournalLines implements Closeable {
    private static final int BLOCK = 8192;

    private final RandomAccessFile file;
    private byte[] block = new byte[BLOCK];
    private long start;
    private int filled;

    public JournalLines(Path journal) throws IOException {
        file = new RandomAccessFile(journal.toFile(), "r");
    }

    /** The line that begins there, with its line feed; nothing if no whole line does. */
    public byte[] at(long offset) throws IOException {
        for (int size = BLOCK; ; size = (int) Math.min(4L * size, Integer.MAX_VALUE - 8)) {
            for (long at = offset - start; at >= 0 && at < filled; at++) {
                if (block[(int) at] == '\n') {
                    return Arrays.copyOfRange(block, (int) (offset - start), (int) at + 1);
                }
            }
            if (size > BLOCK && filled < block.length) {
                return new byte[0];
            }
            fill(offset, size);
        }
    }

    private void fill(long offset, int size) throws IOException {
        block = block.length == size ? block : new byte[size];
        start = offset;
        filled = 0;
        file.seek(offset);
        while (filled < size) {
            int count = file.read(block, filled, size - filled);
            if (count < 0) {
                return;
            }
            filled += count;
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
