package io.github.camelmpi.world.launch;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.installation.Machine;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.UserPrincipal;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An owner-only folder that lasts as long as its host. The host holds a lock in it, which the kernel releases when the
 * host dies, so making a new one can safely remove those of this user's dead hosts.
 */
public final class LaunchDirectory implements AutoCloseable {

    private static final Logger LOG = LoggerFactory.getLogger(LaunchDirectory.class);
    private static final Path SHARED_MEMORY = Path.of("/dev/shm");
    private static final String LOCK = "lock";
    private static final Duration TIME_TO_LOCK = Duration.ofMinutes(10);

    /** A socket's path has room for 103 bytes; this leaves enough for the folder's name and the socket's. */
    private static final int LONGEST_PARENT = 30;

    /** Names carry the machine, as a shared file system's locks may not reach others. */
    private static final String MACHINE_PREFIX =
            "camel-mpi-" + Integer.toUnsignedString(Machine.name().hashCode(), Character.MAX_RADIX) + "-";

    /** A process loses a lock when it closes any descriptor of the file, so it must never test its own folders. */
    private static final String PROCESS_PREFIX =
            MACHINE_PREFIX + ProcessHandle.current().pid() + "-";

    private final Path path;
    private final FileChannel lock;

    private LaunchDirectory(Path path, FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    /** Makes one among the temporary files, with a path short enough for a Unix socket. */
    public static LaunchDirectory create() {
        Path temporary = Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
        boolean fits = temporary.toString().getBytes(StandardCharsets.UTF_8).length <= LONGEST_PARENT;
        LaunchDirectory created = createIn(fits ? temporary : Path.of("/tmp"));
        created.removeAbandonedIn(SHARED_MEMORY);
        return created;
    }

    /** Makes one in memory, where the machine allows it. */
    static Optional<LaunchDirectory> createInMemory() {
        return Files.isWritable(SHARED_MEMORY) ? Optional.of(createIn(SHARED_MEMORY)) : Optional.empty();
    }

    static LaunchDirectory createIn(Path parent) {
        try {
            if (!Files.isDirectory(parent)) {
                Files.createDirectories(parent);
            }
            Path path = Files.createTempDirectory(parent, PROCESS_PREFIX);
            LaunchDirectory created = new LaunchDirectory(path, lock(path));
            created.removeAbandonedIn(parent);
            return created;
        } catch (IOException e) {
            throw new WorldUnavailableException("cannot make a folder for the launch in " + parent + ": " + e, e);
        }
    }

    public Path path() {
        return path;
    }

    /** Removes the folder and all in it. It may be called twice. */
    @Override
    public void close() {
        try {
            // Closed first, since NFS keeps a deleted file that is still open, and with it the folder.
            lock.close();
            remove(path);
        } catch (IOException e) {
            LOG.debug("Cannot remove {}; the next launch will", path, e);
        }
    }

    /** The lock gets its name only once it is held, so nobody finds it free in a folder that is being made. */
    private static FileChannel lock(Path folder) throws IOException {
        Path draft = folder.resolve(LOCK + ".new");
        FileChannel channel = FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        try {
            channel.tryLock();
        } catch (IOException e) {
            LOG.debug("{} is on a file system without locks, so it stays if this process is killed", folder, e);
        }
        Files.move(draft, folder.resolve(LOCK));
        return channel;
    }

    private void removeAbandonedIn(Path parent) {
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(
                parent, folder -> folder.getFileName().toString().startsWith(MACHINE_PREFIX))) {
            UserPrincipal user = Files.getOwner(path);
            folders.forEach(folder -> removeIfAbandoned(folder, user));
        } catch (IOException e) {
            LOG.debug("Cannot look for abandoned folders in {}", parent, e);
        }
    }

    private static void removeIfAbandoned(Path folder, UserPrincipal user) {
        try {
            if (!isThisProcess(folder)
                    && Files.isDirectory(folder, NOFOLLOW_LINKS)
                    && Files.getOwner(folder, NOFOLLOW_LINKS).equals(user)
                    && isAbandoned(folder)) {
                remove(folder);
            }
        } catch (IOException | OverlappingFileLockException e) {
            LOG.debug("Leaving {}", folder, e);
        }
    }

    /** In a container every run may have the same process id, so a folder older than this process is not its own. */
    private static boolean isThisProcess(Path folder) throws IOException {
        if (!folder.getFileName().toString().startsWith(PROCESS_PREFIX)) {
            return false;
        }
        Instant started = ProcessHandle.current().info().startInstant().orElse(Instant.EPOCH);
        return Files.getLastModifiedTime(folder).toInstant().isAfter(started.minusSeconds(5));
    }

    private static boolean isAbandoned(Path folder) throws IOException {
        try (FileChannel channel = FileChannel.open(folder.resolve(LOCK), StandardOpenOption.WRITE)) {
            return channel.tryLock() != null;
        } catch (NoSuchFileException e) {
            return Files.getLastModifiedTime(folder)
                    .toInstant()
                    .isBefore(Instant.now().minus(TIME_TO_LOCK));
        }
    }

    /** Removes a tree without following links; the lock goes last, so a removal that is cut short is taken up again. */
    private static void remove(Path file) throws IOException {
        if (Files.isDirectory(file, NOFOLLOW_LINKS)) {
            Path lock = file.resolve(LOCK);
            try (DirectoryStream<Path> children = Files.newDirectoryStream(file, child -> !child.equals(lock))) {
                for (Path child : children) {
                    remove(child);
                }
            }
            remove(lock);
        }
        Files.deleteIfExists(file);
    }
}
