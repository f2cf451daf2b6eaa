package io.github.camelmpi.component.hdf5;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.support.SymbolicLinks;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The path at which a write's file appears, whole or not at all. Writes of one host that add to it take turns. */
public final class TargetFile implements AutoCloseable {

    /** Tells one file at a path from another, and from itself after a change. */
    private record Version(@Nullable Object key, FileTime modified, long size, Set<PosixFilePermission> permissions) {}

    private static final Logger LOG = LoggerFactory.getLogger(TargetFile.class);
    private static final Set<Path> BEING_ADDED_TO = new HashSet<>();

    private final Path path;
    private final FileExist fileExist;
    private final @Nullable Version before;

    private TargetFile(Path path, FileExist fileExist) throws IOException {
        this.path = path;
        this.fileExist = fileExist;
        this.before = version();
        if (before != null && fileExist == FileExist.Fail) {
            throw exists();
        }
        if (before != null && fileExist == FileExist.Append && !Files.isWritable(path)) {
            throw new InvalidInputException("cannot add to " + path + ": it is read-only");
        }
    }

    /** Checks the path and creates its folder. A link is followed, so that it stays a link. */
    public static TargetFile claim(Path given, FileExist fileExist) throws IOException, InterruptedException {
        Path path = SymbolicLinks.resolved(given);
        if (Files.exists(path) && !Files.isRegularFile(path)) {
            throw new InvalidInputException("cannot write " + given + ": it is a folder or a device, expected a file");
        }
        try {
            path = Files.createDirectories(Objects.requireNonNull(path.getParent()))
                    .toRealPath()
                    .resolve(path.getFileName());
        } catch (IOException e) {
            throw new InvalidInputException("cannot create the folder of " + given + ": " + e, e);
        }
        if (fileExist == FileExist.Append) {
            awaitTurn(path);
        }
        try {
            return new TargetFile(path, fileExist);
        } catch (IOException | RuntimeException e) {
            endTurn(path, fileExist);
            throw e;
        }
    }

    private static void awaitTurn(Path path) throws InterruptedException {
        synchronized (BEING_ADDED_TO) {
            while (!BEING_ADDED_TO.add(path)) {
                BEING_ADDED_TO.wait();
            }
        }
    }

    private static void endTurn(Path path, FileExist fileExist) {
        synchronized (BEING_ADDED_TO) {
            if (fileExist == FileExist.Append && BEING_ADDED_TO.remove(path)) {
                BEING_ADDED_TO.notifyAll();
            }
        }
    }

    public Path path() {
        return path;
    }

    public Path folder() {
        return Objects.requireNonNull(path.getParent());
    }

    /** Whether the write starts from a copy of the file that is there. */
    public boolean isAddedTo() {
        return fileExist == FileExist.Append && before != null;
    }

    /**
     * Puts the finished file at the path, with the permissions of the one that it replaces. If this throws, it has not.
     *
     * @param commit runs just before the file appears, and may throw to prevent that
     */
    public void publish(Path draft, boolean sync, Runnable commit) throws IOException, InterruptedException {
        if (before != null && !Files.getPosixFilePermissions(draft).equals(before.permissions())) {
            Files.setPosixFilePermissions(draft, before.permissions());
        }
        if (fileExist == FileExist.Override) {
            commit.run();
            Files.move(draft, path, ATOMIC_MOVE);
        } else if (before != null || !publishAsNew(draft, commit)) {
            publishIfUnchanged(draft, commit);
        }
        if (sync) {
            syncFolder();
        }
    }

    /** A link, unlike a rename, fails if another write has got there first. Returns false where there are no links. */
    private boolean publishAsNew(Path draft, Runnable commit) throws IOException {
        commit.run();
        try {
            Files.createLink(path, draft);
            return true;
        } catch (FileAlreadyExistsException e) {
            throw overtaken();
        } catch (FileSystemException | UnsupportedOperationException noLinks) {
            return false;
        }
    }

    private void publishIfUnchanged(Path draft, Runnable commit) throws IOException, InterruptedException {
        try (RenameLock lock = RenameLock.acquire(draft, path, RenameLock.PATIENCE)) {
            if (before != null) {
                // NFS may answer from its cache about a file, until that is opened.
                FileChannel.open(path).close();
            }
            if (!Objects.equals(before, version())) {
                throw overtaken();
            }
            commit.run();
            lock.rename();
        } catch (NoSuchFileException e) {
            throw overtaken();
        }
    }

    private void syncFolder() {
        try (FileChannel folder = FileChannel.open(folder())) {
            folder.force(true);
        } catch (IOException e) {
            LOG.warn("{} is written, but a power cut may undo that: cannot sync its folder: {}", path, e.toString());
        }
    }

    private @Nullable Version version() throws IOException {
        try {
            PosixFileAttributes file = Files.readAttributes(path, PosixFileAttributes.class);
            return new Version(file.fileKey(), file.lastModifiedTime(), file.size(), file.permissions());
        } catch (NoSuchFileException e) {
            return null;
        }
    }

    private InvalidInputException exists() {
        return new InvalidInputException(path + " exists, and fileExist is Fail");
    }

    private MpiException overtaken() {
        if (fileExist == FileExist.Fail) {
            return exists();
        }
        return new MpiException(path + " was changed by another writer while this one added to it; it is left as the"
                + " other wrote it, so write again");
    }

    @Override
    public void close() {
        endTurn(path, fileExist);
    }
}
