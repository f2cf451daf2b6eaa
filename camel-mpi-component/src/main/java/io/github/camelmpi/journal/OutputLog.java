package io.github.camelmpi.journal;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The output of a campaign's programs. Each rank's process appends to one file of its own, so there is neither a lock nor
 * a file per task. A record is a line {@code RUN INDEX ATTEMPT STREAM LENGTH}, that many bytes, and a line feed.
 */
public final class OutputLog implements Closeable {
    /** The task that runs a program and keeps its output. Its input lists the program, the run, the index and the program's input. */
    public static final String RUNNER = "camel-mpi.keepOutput";

    public static final String FOLDER = "logs";
    public static final int STDOUT = 1;
    public static final int STDERR = 2;

    private static final int LONGEST_HEADER = 100;
    private static final Pattern HEADER = Pattern.compile("(\\d{1,18} ){2}(\\d{1,9} ){2}\\d{1,9}");

    /** Takes what one task printed. */
    @FunctionalInterface
    public interface Reader {
        void accept(int attempt, int stream, byte[] bytes) throws IOException;
    }

    private record Chunk(File file, long offset, int attempt, int stream, int length) {}

    private final Path file;
    private @Nullable OutputStream out;

    /** A log in that folder, which is made with its first record. */
    public OutputLog(Path folder, int rank) {
        file = folder.resolve("rank-" + rank + "-"
                + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".log");
    }

    public synchronized void append(int run, long index, int attempt, int stream, byte[] bytes, int length)
            throws IOException {
        byte[] header = (run + " " + index + " " + attempt + " " + stream + " " + length + "\n")
                .getBytes(StandardCharsets.US_ASCII);
        byte[] record = Arrays.copyOf(header, header.length + length + 1);
        System.arraycopy(bytes, 0, record, header.length, length);
        record[record.length - 1] = '\n';
        out = out == null ? new FileOutputStream(file.toFile(), true) : out;
        out.write(record);
    }

    /** Closes the file until the next record. Only that shows the records to other NFS clients. */
    @Override
    public synchronized void close() throws IOException {
        try (OutputStream open = out) {
            out = null;
        }
    }

    /** Passes on the output of one input in one run, attempt by attempt, and tells whether there was any. */
    public static boolean read(Path folder, int run, long index, Reader reader) throws IOException {
        List<Chunk> chunks = new ArrayList<>();
        for (File log : Objects.requireNonNullElse(
                folder.toFile().listFiles((parent, name) -> name.endsWith(".log")), new File[0])) {
            find(log, run + " " + index + " ", chunks);
        }
        chunks.sort(Comparator.comparingInt(Chunk::attempt).thenComparing(Chunk::file));
        for (Chunk chunk : chunks) {
            try (RandomAccessFile in = new RandomAccessFile(chunk.file(), "r")) {
                byte[] bytes = new byte[chunk.length()];
                in.seek(chunk.offset());
                in.readFully(bytes);
                reader.accept(chunk.attempt(), chunk.stream(), bytes);
            }
        }
        return !chunks.isEmpty();
    }

    /** A record that a kill has torn can only be a file's last. */
    private static void find(File log, String prefix, List<Chunk> chunks) throws IOException {
        long size = log.length();
        try (InputStream in = new BufferedInputStream(new FileInputStream(log))) {
            long offset = 0;
            for (String header = line(in); HEADER.matcher(header).matches(); header = line(in)) {
                String[] fields = header.split(" ", -1);
                int length = Integer.parseInt(fields[4]);
                offset += header.length() + 1;
                if (offset + length >= size) {
                    return;
                }
                if (header.startsWith(prefix)) {
                    chunks.add(
                            new Chunk(log, offset, Integer.parseInt(fields[2]), Integer.parseInt(fields[3]), length));
                }
                in.skipNBytes(length + 1L);
                offset += length + 1;
            }
        }
    }

    private static String line(InputStream in) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = in.read(); next >= 0 && next != '\n' && line.length() < LONGEST_HEADER; next = in.read()) {
            line.append((char) next);
        }
        return line.toString();
    }
}
