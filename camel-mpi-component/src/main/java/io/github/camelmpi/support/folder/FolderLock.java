package io.github.camelmpi.support.folder;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Keeps a folder for one user, among threads, processes and machines. It is a file lock, which also holds while its
 * process is suspended, and a {@link Lease}, which also holds where file locks are missing or stay on their machine.
 */
public final class FolderLock implements Closeable {

    private static final String FILE = ".lock";

    /** Closing any descriptor of a file drops the process's lock on it, so our own files must not even be opened. */
    private static final Set<Path> HELD_HERE = ConcurrentHashMap.newKeySet();

    private final Path path;
    private final RandomAccessFile file;
    private final Lease lease;
    private final AtomicBoolean closed = new AtomicBoolean();

    private FolderLock(Path path, RandomAccessFile file, Lease lease) {
        this.path = path;
        this.file = file;
        this.lease = lease;
    }

    /** Takes an existing folder, unless somebody has it. After a death on another machine, that takes 20 seconds. */
    public static Optional<FolderLock> tryAcquire(Path folder) throws IOException {
        return tryAcquire(folder.toRealPath().resolve(FILE), Lease.RENEWAL);
    }

    static Optional<FolderLock> tryAcquire(Path path, Duration renewal) throws IOException {
        if (!HELD_HERE.add(path)) {
            return Optional.empty();
        }
        Optional<FolderLock> lock = Optional.empty();
        try {
            lock = lockFileAndLease(path, renewal);
            return lock;
        } finally {
            if (lock.isEmpty()) {
                HELD_HERE.remove(path);
            }
        }
    }

    private static Optional<FolderLock> lockFileAndLease(Path path, Duration renewal) throws IOException {
        RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw");
        Optional<Lease> lease = Optional.empty();
        try {
            if (tryLock(file)) {
                lease = Lease.tryAcquire(leaseOf(path), renewal);
            }
            return lease.map(held -> new FolderLock(path, file, held));
        } finally {
            if (lease.isEmpty()) {
                file.close();
            }
        }
    }

    /** Who has a folder that could not be taken, for a message. */
    public static String holder(Path folder) throws IOException {
        Path path = folder.toRealPath().resolve(FILE);
        return HELD_HERE.contains(path) ? "another run in this process" : Lease.holder(leaseOf(path));
    }

    /** Whether somebody is at work in a folder. It changes nothing, and takes seconds if a holder elsewhere looks gone. */
    public static boolean isHeld(Path folder) throws IOException {
        return Lease.isRenewed(leaseOf(folder.resolve(FILE)));
    }

    /** Whether a lock's holder has ended, or is elsewhere and has done nothing since the given time. It never waits. */
    static boolean isAbandoned(Path path, Instant since) throws IOException {
        Optional<ProcessIdentity> holder = Lease.holderOf(leaseOf(path));
        Path lastWritten = holder.isPresent() ? leaseOf(path) : path.resolveSibling(".");
        boolean gone = holder.filter(ProcessIdentity::isLocal).isPresent()
                ? holder.get().hasEnded()
                : Files.getLastModifiedTime(lastWritten).toInstant().isBefore(since);
        if (!gone || HELD_HERE.contains(path)) {
            return false;
        }
        try (RandomAccessFile probe = new RandomAccessFile(path.toFile(), "rw")) {
            return tryLock(probe);
        }
    }

    static Path leaseOf(Path path) {
        return path.resolveSibling(path.getFileName() + ".lease");
    }

    private static boolean tryLock(RandomAccessFile file) {
        try {
            return file.getChannel().tryLock() != null;
        } catch (OverlappingFileLockException heldByAnotherClassLoader) {
            return false;
        } catch (IOException noLocksHere) {
            return true;
        }
    }

    /** Throws if the folder has been taken over. Call it before each change to the folder; it is cheap. */
    public void check() throws IOException {
        lease.check();
    }

    /** It may be called twice. The lock's file stays, since deleting it would let two later users lock different files. */
    @Override
    public void close() throws IOException {
        if (closed.compareAndSet(false, true)) {
            try (file) {
                lease.close();
            } finally {
                HELD_HERE.remove(path);
            }
        }
    }
}
