package io.github.camelmpi.support.folder;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An owner-only folder that is locked until it is closed, and then removed. What a killed process leaves is removed
 * when the same user next makes one of that kind in that place: at once on the same machine, and from another when
 * its lease has expired.
 */
public final class TemporaryFolder implements AutoCloseable {

    private static final Logger LOG = LoggerFactory.getLogger(TemporaryFolder.class);
    private static final String LOCK = "owner";
    private static final Duration RENEWAL = Duration.ofMinutes(1);
    private static final int REMOVALS = 10;

    /** This process's own, which need no look. It may have a thousand. */
    private static final Set<Path> OPEN = ConcurrentHashMap.newKeySet();

    private final Path path;
    private final FolderLock lock;

    private TemporaryFolder(Path path, FolderLock lock) {
        this.path = path;
        this.lock = lock;
    }

    /** Makes one whose name starts with the prefix, which stands for its kind. */
    public static TemporaryFolder create(Path parent, String prefix) throws IOException {
        Path path = Files.createTempDirectory(parent, prefix).toAbsolutePath();
        OPEN.add(path);
        try {
            // First, since what is abandoned may be what fills the disk.
            removeAbandoned(path, prefix);
            FolderLock lock = FolderLock.tryAcquire(path.resolve(LOCK), RENEWAL)
                    .orElseThrow(() -> new IOException("another process has locked " + path));
            return new TemporaryFolder(path, lock);
        } catch (IOException e) {
            OPEN.remove(path);
            remove(path);
            throw e;
        }
    }

    public Path path() {
        return path;
    }

    /** Removes the folder and all in it. It may be called twice. */
    @Override
    public void close() {
        // Emptied while it is locked, so that a kill meanwhile leaves a folder that is known to be abandoned.
        try (lock) {
            removeContents(path);
        } catch (IOException e) {
            LOG.debug("Cannot empty {}", path, e);
        }
        // NFS keeps a deleted file that is still open, and with it the folder, so the lock is closed by now.
        remove(path);
        OPEN.remove(path);
    }

    private static void removeAbandoned(Path fresh, String prefix) {
        try (DirectoryStream<Path> others = Files.newDirectoryStream(fresh.getParent(), prefix + "*")) {
            UserPrincipal user = Files.getOwner(fresh);
            // The file server's clock, which also dates the others.
            Instant since = Files.getLastModifiedTime(fresh).toInstant().minus(Lease.EXPIRY);
            for (Path other : others) {
                if (!OPEN.contains(other) && isAbandoned(other, user, since)) {
                    remove(other);
                }
            }
        } catch (IOException | DirectoryIteratorException e) {
            LOG.debug("Cannot look for abandoned folders beside {}", fresh, e);
        }
    }

    private static boolean isAbandoned(Path folder, UserPrincipal user, Instant since) {
        try {
            return Files.isDirectory(folder, NOFOLLOW_LINKS)
                    && Files.getOwner(folder, NOFOLLOW_LINKS).equals(user)
                    && FolderLock.isAbandoned(folder.resolve(LOCK), since);
        } catch (IOException e) {
            LOG.debug("Leaving {}", folder, e);
            return false;
        }
    }

    /** Removes any folder, and only warns if it cannot. */
    public static void remove(Path folder) {
        // The ranks of a cancelled write may still be adding files.
        for (int attempt = 1; Files.exists(folder, NOFOLLOW_LINKS); attempt++) {
            try {
                removeContents(folder);
                removeTree(folder);
            } catch (IOException e) {
                boolean changing = e instanceof DirectoryNotEmptyException || e instanceof NoSuchFileException;
                if (attempt == REMOVALS || !changing) {
                    LOG.warn("cannot remove {}; a later run will try again: {}", folder, e.toString());
                    return;
                }
            }
        }
    }

    /** Removes all but the lock's files. */
    private static void removeContents(Path folder) throws IOException {
        Path lock = folder.resolve(LOCK);
        removeChildren(folder, child -> !child.equals(lock) && !child.equals(FolderLock.leaseOf(lock)));
    }

    /** Follows no link. */
    private static void removeTree(Path file) throws IOException {
        if (Files.isDirectory(file, NOFOLLOW_LINKS)) {
            removeChildren(file, child -> true);
        }
        Files.deleteIfExists(file);
    }

    private static void removeChildren(Path folder, DirectoryStream.Filter<Path> which) throws IOException {
        try (DirectoryStream<Path> children = Files.newDirectoryStream(folder, which)) {
            for (Path child : children) {
                removeTree(child);
            }
        } catch (DirectoryIteratorException e) {
            throw new IOException(e);
        }
    }
}
