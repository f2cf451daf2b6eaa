package io.github.camelmpi.journal;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Arrays;

/** Bytes that stay in a journal rather than in memory. Any thread may read them, also after the journal is closed. */
public record JournalSlice(Path file, long offset, int length, int checksum) {

    /** @param bytes what the file holds at that offset */
    public static JournalSlice of(Path file, long offset, byte[] bytes) {
        return new JournalSlice(file.toAbsolutePath(), offset, bytes.length, Arrays.hashCode(bytes));
    }

    /** @throws IOException if the journal has been moved or changed */
    public byte[] read() throws IOException {
        try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
            byte[] bytes = new byte[length];
            in.seek(offset);
            in.readFully(bytes);
            if (Arrays.hashCode(bytes) != checksum) {
                throw new IOException("its content differs");
            }
            return bytes;
        }
    }
}
