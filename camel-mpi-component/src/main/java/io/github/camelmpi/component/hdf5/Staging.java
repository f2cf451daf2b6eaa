package io.github.camelmpi.component.hdf5;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A hidden folder beside a file, for everything that one write needs for a while. Its host keeps a lock in it, which
 * the system drops if the host dies; that is how a later write tells an abandoned folder from one in use.
 */
final class Staging implements AutoCloseable {

    private static final Logger LOG = LoggerFactory.getLogger(Staging.class);
    private static final String PREFIX = ".camel-mpi-write-";
    private static final String OWNER = "owner";
    private static final Duration TIME_TO_LOCK = Duration.ofMinutes(1);
    private static final int REMOVALS = 10;

    /** Closing any channel to a file drops this process's lock on it, so our own folders must not even be probed. */
    private static final Set<String> OURS = ConcurrentHashMap.newKeySet();

    private final Path folder;
    private final FileChannel owner;

    private Staging(Path folder, FileChannel owner) {
        this.folder = folder;
        this.owner = owner;
    }

    /** Makes one in a folder, after removing the abandoned ones there. */
    static Staging in(Path parent) throws IOException {
        removeAbandoned(parent);
        String name = PREFIX + UUID.randomUUID();
        Path folder = parent.resolve(name);
        OURS.add(name);
        try {
            Files.createDirectory(folder);
            return new Staging(folder, claim(folder));
        } catch (IOException e) {
            OURS.remove(name);
            remove(folder);
            throw e;
        }
    }

    /** The lock gets its name only once it is held, so that nobody finds it free in between. */
    private static FileChannel claim(Path folder) throws IOException {
        Path unclaimed = folder.resolve("unclaimed");
        FileChannel channel = FileChannel.open(unclaimed, CREATE_NEW, WRITE);
        try {
            Files.move(unclaimed, folder.resolve(Locks.hold(channel) ? OWNER : "unlockable"));
            return channel;
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    Path folder() {
        return folder;
    }

    private static void removeAbandoned(Path parent) {
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(parent, PREFIX + "*")) {
            for (Path folder : folders) {
                if (!OURS.contains(folder.getFileName().toString()) && isAbandoned(folder)) {
                    remove(folder);
                }
            }
        } catch (IOException e) {
            LOG.debug("cannot look for abandoned writes in {}", parent, e);
        }
    }

    private static boolean isAbandoned(Path folder) {
        try {
            if (!Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS) || Files.exists(folder.resolve("unlockable"))) {
                return false;
            }
            if (!Files.exists(folder.resolve(OWNER))) {
                Instant changed = Files.getLastModifiedTime(folder).toInstant();
                return changed.plus(TIME_TO_LOCK).isBefore(Instant.now());
            }
            try (FileChannel probe = FileChannel.open(folder.resolve(OWNER), WRITE)) {
                return probe.tryLock() != null;
            }
        } catch (IOException | OverlappingFileLockException e) {
            return false;
        }
    }

    /** The lock goes last, so that a host killed meanwhile leaves a folder that is known to be abandoned. */
    private static void remove(Path folder) {
        // The ranks of a cancelled write may still be adding files.
        for (int attempt = 1; Files.exists(folder); attempt++) {
            try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, file -> !file.endsWith(OWNER))) {
                for (Path file : files) {
                    Files.deleteIfExists(file);
                }
                Files.deleteIfExists(folder.resolve(OWNER));
                Files.deleteIfExists(folder);
            } catch (IOException e) {
                if (Files.exists(folder) && (attempt == REMOVALS || !(e instanceof DirectoryNotEmptyException))) {
                    LOG.warn("cannot remove {}; a later write will try again: {}", folder, e.toString());
                    return;
                }
            }
        }
    }

    @Override
    public void close() throws IOException {
        // Closed first, because NFS keeps an open file that is deleted, under another name.
        try {
            owner.close();
        } finally {
            remove(folder);
            OURS.remove(folder.getFileName().toString());
        }
    }
}
