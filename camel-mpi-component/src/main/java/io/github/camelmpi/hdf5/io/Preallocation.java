package io.github.camelmpi.hdf5.io;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.slf4j.LoggerFactory;

/**
 * Has ext4 allocate a large file's blocks at once. It would otherwise account for each as it is written, under a lock
 * that all ranks share. Java has no such call, and Open MPI's writes zeros, so this runs util-linux's {@code fallocate}.
 */
public final class Preallocation {

    /** Below this, starting the program costs about what it saves. */
    private static final long LEAST_BYTES = 128 << 20;

    private Preallocation() {}

    /**
     * Changes neither the file's size nor its content. Where it fails, the write is only slower. The program also syncs
     * the file, so call this only before the file holds rows.
     */
    public static void attempt(Path file) throws IOException {
        long size = Files.size(file);
        if (size < LEAST_BYTES || !FileStores.isExt4(file)) {
            return;
        }
        // Linux tells of a failed write only those who had the file open by then, or else the first who syncs it.
        try (FileChannel kept = FileChannel.open(file, StandardOpenOption.WRITE)) {
            allocate(file, size);
            kept.force(false);
        }
    }

    private static void allocate(Path file, long size) {
        try {
            Process fallocate = new ProcessBuilder("fallocate", "--length", Long.toString(size), "--", file.toString())
                    .redirectErrorStream(true)
                    .redirectOutput(Redirect.DISCARD)
                    .start();
            try {
                fallocate.waitFor();
            } finally {
                fallocate.destroyForcibly();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (IOException e) {
            LoggerFactory.getLogger(Preallocation.class).debug("Cannot preallocate {}", file, e);
        }
    }
}
