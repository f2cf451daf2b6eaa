package io.github.camelmpi.sweep.journal;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.camel.util.InetAddressUtil;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a folder for one user, among threads and processes. The system frees it when its process dies. */
public final class FolderLock implements Closeable {

    private static final Logger LOG = LoggerFactory.getLogger(FolderLock.class);
    private static final String FILE = ".lock";

    // Closing any descriptor of a file drops the process's lock on it, so a second user in this JVM must be turned
    // away before it opens the file.
    private static final Set<Path> HELD_HERE = ConcurrentHashMap.newKeySet();

    private final Path path;
    private final RandomAccessFile file;
    private boolean closed;

    private FolderLock(Path path, RandomAccessFile file) {
        this.path = path;
        this.file = file;
    }

    /** Takes an existing folder, unless somebody has it. */
    public static synchronized Optional<FolderLock> tryAcquire(Path folder) throws IOException {
        Path path = folder.toRealPath().resolve(FILE);
        if (HELD_HERE.contains(path)) {
            return Optional.empty();
        }
        RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw");
        try {
            if (tryLock(file, folder)) {
                String holder =
                        "process " + ProcessHandle.current().pid() + " on " + InetAddressUtil.getLocalHostNameSafe();
                file.setLength(0);
                file.write(holder.getBytes(StandardCharsets.UTF_8));
                HELD_HERE.add(path);
                return Optional.of(new FolderLock(path, file));
            }
            return Optional.empty();
        } finally {
            if (!HELD_HERE.contains(path)) {
                file.close();
            }
        }
    }

    private static boolean tryLock(RandomAccessFile file, Path folder) {
        try {
            return file.getChannel().tryLock() != null;
        } catch (IOException unsupported) {
            // Lustre and NFS can be mounted without locks, and a sweep must still run there.
            LOG.warn("cannot lock {} ({}): keep other processes out of it", folder, unsupported.getMessage());
            return true;
        }
    }

    /** Who has a folder that could not be taken, for a message. */
    public static synchronized String holder(Path folder) throws IOException {
        Path path = folder.toRealPath().resolve(FILE);
        if (HELD_HERE.contains(path)) {
            return "another run in this process";
        }
        String holder = Files.readString(path);
        return holder.isBlank() ? "another process" : holder;
    }

    /** It may be called twice. The file stays, since deleting it would let two later users lock different files. */
    @Override
    public void close() throws IOException {
        synchronized (FolderLock.class) {
            if (!closed) {
                closed = true;
                HELD_HERE.remove(path);
                file.close();
            }
        }
    }
}
