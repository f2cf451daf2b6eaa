package io.github.camelmpi.sweep.journal;

import io.github.camelmpi.api.InvalidInputException;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * A sweep's {@code journal.jsonl}, locked for one run and used by one thread. An appended entry survives the death of
 * the process at once, and that of the machine after {@link #sync}.
 */
public final class Journal implements Closeable {

    public static final String FILE = "journal.jsonl";

    private final FolderLock lock;
    // Not a channel, which an interrupt would close in the middle of an entry.
    private final RandomAccessFile file;
    private History history = History.NONE;
    private boolean unsynced;

    private Journal(FolderLock lock, RandomAccessFile file) {
        this.lock = lock;
        this.file = file;
    }

    /**
     * Opens the journal in an existing folder, or begins one.
     *
     * @throws InvalidInputException if another run holds it, it belongs to a different sweep, or it is damaged
     */
    public static Journal open(Path folder, Entry.Header header) throws IOException {
        Optional<FolderLock> lock = FolderLock.tryAcquire(folder);
        if (lock.isEmpty()) {
            throw new InvalidInputException(
                    folder + " is in use by " + FolderLock.holder(folder) + "; wait for it, or use another folder");
        }
        Closeable opened = lock.get();
        try {
            Journal journal = new Journal(
                    lock.get(), new RandomAccessFile(folder.resolve(FILE).toFile(), "rw"));
            opened = journal;
            journal.load(folder, header);
            return journal;
        } catch (IOException | RuntimeException e) {
            opened.close();
            throw e;
        }
    }

    private void load(Path folder, Entry.Header header) throws IOException {
        JournalContents contents = JournalContents.read(file, folder.resolve(FILE));
        History found = History.of(contents.entries());
        // A run that never started a trial commits the folder to nothing.
        if (found.finished().isEmpty() && found.interrupted().isEmpty()) {
            file.setLength(0);
            append(header);
        } else {
            requireSame(folder, (Entry.Header) contents.entries().get(0), header);
            history = found;
            file.setLength(contents.length());
            file.seek(contents.length());
        }
    }

    private static void requireSame(Path folder, Entry.Header was, Entry.Header is) {
        if (was.direction() != is.direction()) {
            throw changed(
                    folder,
                    "it was to " + was.direction().label() + ", and is now to "
                            + is.direction().label());
        }
        Set<String> names = new TreeSet<>(was.space().keySet());
        names.addAll(is.space().keySet());
        for (String name : names) {
            String before = was.space().getOrDefault(name, "absent");
            String now = is.space().getOrDefault(name, "absent");
            if (!before.equals(now)) {
                throw changed(folder, "parameter " + name + " was " + before + ", and is now " + now);
            }
        }
    }

    private static InvalidInputException changed(Path folder, String difference) {
        return new InvalidInputException(
                "cannot resume the sweep in " + folder + ": " + difference + "; undo that, or use another folder");
    }

    /** What it held when it was opened. */
    public History history() {
        return history;
    }

    /** Adds an entry, in one write. */
    public void append(Entry entry) throws IOException {
        file.write(JournalFormat.encode(entry));
        unsynced = true;
    }

    /** Forces new entries to the disk, if there are any. */
    public void sync() throws IOException {
        if (unsynced) {
            unsynced = false;
            file.getFD().sync();
        }
    }

    /** Syncs it and lets another run have it. It may be called twice. */
    @Override
    public void close() throws IOException {
        try (lock;
                file) {
            sync();
        }
    }
}
