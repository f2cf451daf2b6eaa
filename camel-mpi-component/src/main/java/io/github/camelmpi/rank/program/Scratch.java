package io.github.camelmpi.rank.program;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A rank's private folder for result files, locked while the rank lives. The reaper removes it. When a batch system
 * kills the reaper too, the next rank on that machine does.
 */
record Scratch(Path folder, FileChannel lock) implements AutoCloseable {

    private static final Logger LOG = LoggerFactory.getLogger(Scratch.class);
    private static final String PREFIX = "camel-mpi-results-";
    private static final String LOCK = "lock";

    /** A younger folder may be about to be locked. */
    private static final Duration SETTLED = Duration.ofSeconds(10);

    static Scratch create(Path parent) throws IOException {
        String ownPrefix = PREFIX + ProcessHandle.current().pid() + "-";
        Path folder = Files.createTempDirectory(parent, ownPrefix).toAbsolutePath();
        FileChannel lock =
                FileChannel.open(folder.resolve(LOCK), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        try (DirectoryStream<Path> others = Files.newDirectoryStream(parent, PREFIX + "*")) {
            lock.tryLock();
            for (Path other : others) {
                // Closing a second channel to a file would drop the lock that another rank of this JVM has on it.
                if (!other.getFileName().toString().startsWith(ownPrefix)) {
                    removeIfAbandoned(other, folder);
                }
            }
        } catch (IOException e) {
            LOG.debug("Cannot look for abandoned folders in {}", parent, e);
        }
        return new Scratch(folder, lock);
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }

    private static void removeIfAbandoned(Path other, Path own) {
        try {
            if (!Files.getOwner(other, LinkOption.NOFOLLOW_LINKS).equals(Files.getOwner(own))
                    || !Files.isDirectory(other, LinkOption.NOFOLLOW_LINKS)
                    || Files.getLastModifiedTime(other)
                            .toInstant()
                            .plus(SETTLED)
                            .isAfter(Instant.now())) {
                return;
            }
            try (FileChannel lock = FileChannel.open(other.resolve(LOCK), StandardOpenOption.WRITE);
                    DirectoryStream<Path> files = Files.newDirectoryStream(other)) {
                if (lock.tryLock() != null) {
                    for (Path file : files) {
                        Files.delete(file);
                    }
                    Files.delete(other);
                }
            }
        } catch (IOException e) {
            LOG.debug("Leaving {} alone", other, e);
        }
    }
}
