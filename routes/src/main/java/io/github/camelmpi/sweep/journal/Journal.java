package io.github.camelmpi.sweep.journal;

import io.github.camelmpi.api.InvalidInputException;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A sweep's {@code journal.jsonl}, locked for one run and used by one thread. An appended entry survives the death of
 * the process at once, and that of the machine after {@link #sync}.
 */
public final class Journal implements Closeable {

    public static final String FILE = "journal.jsonl";

    private static final Logger LOG = LoggerFactory.getLogger(Journal.class);

    // Closing any descriptor of a file drops the process's lock on it, so a second sweep in this JVM must be turned
    // away before it opens the file.
    private static final Set<Path> OPEN_HERE = ConcurrentHashMap.newKeySet();

    private final Path key;
    // Not a channel, which an interrupt would close in the middle of an entry.
    private final RandomAccessFile file;
    private History history = History.NONE;
    private boolean unsynced;
    private boolean closed;

    private Journal(Path key, RandomAccessFile file) {
        this.key = key;
        this.file = file;
    }

    /**
     * Opens the journal in an existing folder, or begins one.
     *
     * @throws InvalidInputException if another run holds it, it belongs to a different sweep, or it is damaged
     */
    public static Journal open(Path folder, Entry.Header header) throws IOException {
        Path key = folder.toRealPath();
        if (!OPEN_HERE.add(key)) {
            throw inUse(folder, "another sweep in this process");
        }
        Journal journal;
        try {
            journal = new Journal(key, new RandomAccessFile(folder.resolve(FILE).toFile(), "rw"));
        } catch (IOException e) {
            OPEN_HERE.remove(key);
            throw e;
        }
        try {
            journal.load(folder, header);
            return journal;
        } catch (IOException | RuntimeException e) {
            journal.close();
            throw e;
        }
    }

    private void load(Path folder, Entry.Header header) throws IOException {
        boolean locked = lock(folder);
        JournalContents contents = JournalContents.read(file, folder.resolve(FILE));
        List<Entry> entries = contents.entries();
        history = History.of(entries);
        if (!locked) {
            throw inUse(
                    folder,
                    history.lastRun()
                            .map(run -> "process " + run.pid() + " on " + run.host())
                            .orElse("another process"));
        }
        // A run that never started a trial, such as one whose launch failed, commits the folder to nothing.
        boolean fresh = history.finished().isEmpty() && history.interrupted().isEmpty();
        if (fresh) {
            history = History.NONE;
        } else {
            requireSame(folder, (Entry.Header) entries.get(0), header);
        }
        file.setLength(fresh ? 0 : contents.length());
        file.seek(file.length());
        if (fresh) {
            append(header);
        }
    }

    private boolean lock(Path folder) {
        try {
            return file.getChannel().tryLock() != null;
        } catch (IOException unsupported) {
            // Lustre and NFS can be mounted without locks, and a sweep must still run there.
            LOG.warn("cannot lock {} ({}): do not run a second sweep there", folder, unsupported.getMessage());
            return true;
        }
    }

    private static InvalidInputException inUse(Path folder, String user) {
        return new InvalidInputException(folder + " is in use by " + user + "; wait for it, or use another folder");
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
        if (closed) {
            return;
        }
        closed = true;
        try (file) {
            sync();
        } finally {
            OPEN_HERE.remove(key);
        }
    }
}
