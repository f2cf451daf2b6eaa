package io.github.camelmpi.hdf5.publish;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * The sole right to rename a draft to a path, among hosts whose file locks may not reach each other.
 *
 * <p>The lock is a folder beside the path, with the holder's draft in it. It is taken by renaming a folder to that name,
 * which fails while one with a draft is there. A holder that seems dead loses its draft, so if it was only slow its own
 * rename fails: safety never rests on a clock. A {@code FolderLock} would not do: a holder that is paused after its last
 * check could still rename, and its file would stay in the user's folder.
 */
record RenameLock(Path folder, Path draft, Path target) implements AutoCloseable {

    /** How long a holder may take over its few calls. */
    static final Duration PATIENCE = Duration.ofSeconds(10);

    private static final long POLL_MILLIS = 20;

    /** Waits for the lock, and moves the draft into it. */
    static RenameLock acquire(Path draft, Path target, Duration patience) throws IOException, InterruptedException {
        Path folder = target.resolveSibling(".camel-mpi-lock-"
                + UUID.nameUUIDFromBytes(target.getFileName().toString().getBytes(UTF_8)));
        String name = UUID.randomUUID().toString();
        Path ours = Files.createDirectory(draft.resolveSibling(name));
        try {
            Files.move(draft, ours.resolve(name), ATOMIC_MOVE);
            take(ours, folder, patience);
        } catch (IOException | InterruptedException e) {
            remove(ours, ours.resolve(name));
            throw e;
        }
        return new RenameLock(folder, folder.resolve(name), target);
    }

    private static void take(Path ours, Path folder, Duration patience) throws IOException, InterruptedException {
        List<Path> holder = List.of();
        long since = System.nanoTime();
        while (true) {
            try {
                Files.move(ours, folder, ATOMIC_MOVE);
                return;
            } catch (FileSystemException taken) {
                List<Path> found = contents(folder);
                if (!found.equals(holder)) {
                    holder = found;
                    since = System.nanoTime();
                } else if (System.nanoTime() - since > patience.toNanos()) {
                    if (holder.isEmpty()) {
                        throw taken;
                    }
                    remove(folder, holder.get(0));
                }
                Thread.sleep(POLL_MILLIS);
            }
        }
    }

    private static List<Path> contents(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        } catch (NoSuchFileException released) {
            return List.of();
        }
    }

    /** Publishes the draft, or throws {@link NoSuchFileException} if another host has taken the lock away. */
    void rename() throws IOException {
        Files.move(draft, target, ATOMIC_MOVE);
    }

    private static void remove(Path folder, Path draft) throws IOException {
        Files.deleteIfExists(draft);
        // This fails, as it should, if the folder is already the next holder's.
        folder.toFile().delete();
    }

    /** Never fails, since the draft may be published by now. What is left, the next holder removes. */
    @Override
    public void close() {
        draft.toFile().delete();
        folder.toFile().delete();
    }
}
