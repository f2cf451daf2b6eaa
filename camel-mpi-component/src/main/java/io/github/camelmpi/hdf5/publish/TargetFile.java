package io.github.camelmpi.hdf5.publish;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.hdf5.file.Companions;
import io.github.camelmpi.support.PlainRecord;
import io.github.camelmpi.support.SymbolicLinks;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The path at which a write's file appears, whole or not at all.
 *
 * @param before what was at the path when the write began
 */
public record TargetFile(
        Path path, FileExist fileExist, @Nullable Version before) implements PlainRecord {

    /** Tells one file at a path from another, and from itself after a change, on any machine. */
    public record Version(String key, long modifiedNanos, long size, String permissions) {}

    private static final Logger LOG = LoggerFactory.getLogger(TargetFile.class);

    /** Checks the path and creates its folder. A link is followed, so that it stays a link. */
    public static Path locate(Path given) {
        Path path = SymbolicLinks.resolved(given);
        if (Files.exists(path) && !Files.isRegularFile(path)) {
            throw new InvalidInputException("cannot write " + given + ": it is a folder or a device, expected a file");
        }
        try {
            return Files.createDirectories(Objects.requireNonNull(path.getParent()))
                    .toRealPath()
                    .resolve(path.getFileName());
        } catch (IOException e) {
            throw new InvalidInputException("cannot create the folder of " + given + ": " + e, e);
        }
    }

    /** Notes what is at a path that {@link #locate} gave, and refuses what {@code fileExist} forbids. A write that has a key may be a repeat, which only the ranks can tell. */
    public static TargetFile claim(Path path, FileExist fileExist, boolean keyed) throws IOException {
        new CompanionFolder(path).removeUnused();
        TargetFile target = new TargetFile(path, fileExist, version(path));
        if (target.before != null && fileExist == FileExist.Fail && !keyed) {
            throw exists(path);
        }
        if (target.isAddedTo() && !Files.isWritable(path)) {
            throw new InvalidInputException("cannot add to " + path + ": it is read-only");
        }
        return target;
    }

    /** The error for a write that a file operation has failed. */
    public static MpiException cannotWrite(Path file, IOException cause) {
        return cause instanceof AccessDeniedException
                ? new InvalidInputException("cannot write " + file + ": permission is denied", cause)
                : new MpiException("cannot write " + file + ": " + cause, cause);
    }

    public Path folder() {
        return Objects.requireNonNull(path.getParent());
    }

    private boolean isAddedTo() {
        return fileExist.keeps() && before != null;
    }

    /**
     * Puts the finished file at the path, with the permissions of the one that it replaces. If this throws, it has not.
     *
     * @param commit runs just before the file appears, and may throw to prevent that
     */
    public void publish(Path draft, boolean sync, Runnable commit) throws IOException, InterruptedException {
        if (before != null
                && !PosixFilePermissions.toString(Files.getPosixFilePermissions(draft))
                        .equals(before.permissions())) {
            Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString(before.permissions()));
        }
        CompanionFolder folder = new CompanionFolder(path);
        boolean single = before != null && Companions.of(draft).equals(Companions.NONE);
        Companions replaced = single && Files.isReadable(path) ? Companions.of(path) : Companions.NONE;
        List<Path> received = new ArrayList<>();
        try {
            folder.receive(
                    draft.resolveSibling(""), Optional.ofNullable(before).map(Version::permissions), sync, received);
            rename(draft, commit);
        } catch (IOException | InterruptedException | RuntimeException e) {
            folder.withdraw(received);
            throw e;
        }
        if (sync) {
            syncFolder();
        }
        folder.discard(replaced);
    }

    private void rename(Path draft, Runnable commit) throws IOException, InterruptedException {
        if (fileExist == FileExist.Override) {
            commit.run();
            Files.move(draft, path, ATOMIC_MOVE);
        } else if (before != null || !publishAsNew(draft, commit)) {
            publishIfUnchanged(draft, commit);
        }
    }

    static void sync(Path folder) throws IOException {
        try (FileChannel channel = FileChannel.open(folder)) {
            channel.force(true);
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
            if (!Objects.equals(before, version(path))) {
                throw overtaken();
            }
            commit.run();
            lock.rename();
        } catch (NoSuchFileException e) {
            throw overtaken();
        }
    }

    private void syncFolder() {
        try {
            sync(folder());
        } catch (IOException e) {
            LOG.warn("{} is written, but a power cut may undo that: cannot sync its folder: {}", path, e.toString());
        }
    }

    static @Nullable Version version(Path path) throws IOException {
        try {
            PosixFileAttributes file = Files.readAttributes(path, PosixFileAttributes.class);
            // Each client of a network file system numbers its devices in its own way.
            String key = String.valueOf(file.fileKey()).replaceFirst("dev=\\w+", "");
            return new Version(
                    key,
                    file.lastModifiedTime().to(TimeUnit.NANOSECONDS),
                    file.size(),
                    PosixFilePermissions.toString(file.permissions()));
        } catch (NoSuchFileException e) {
            return null;
        }
    }

    public static InvalidInputException exists(Path path) {
        return new InvalidInputException(path + " exists, and fileExist is Fail");
    }

    private MpiException overtaken() {
        if (fileExist == FileExist.Fail) {
            return exists(path);
        }
        return new MpiException(path + " was changed by another writer while this one added to it; it is left as the"
                + " other wrote it, so write again");
    }
}
