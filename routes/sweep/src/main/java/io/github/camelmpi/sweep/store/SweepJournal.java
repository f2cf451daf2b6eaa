package io.github.camelmpi.sweep.store;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.support.folder.FolderLock;
import io.github.camelmpi.sweep.space.SearchSpace;
import io.github.camelmpi.sweep.trial.Direction;
import io.github.camelmpi.sweep.trial.Trial;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * A sweep's {@code journal.jsonl}, locked for one run and used by one thread. An appended entry survives the death of
 * the process at once, and that of the machine after {@link #sync}.
 */
public final class SweepJournal implements Closeable {

    public static final String FILE = "journal.jsonl";

    private final FolderLock lock;
    // Not a channel, which an interrupt would close in the middle of an entry.
    private final RandomAccessFile file;
    private final ResultBudget memory;
    private SearchSpace space;
    private SweepHistory history = SweepHistory.NONE;
    private boolean unsynced;

    private SweepJournal(FolderLock lock, Path path, SearchSpace space) throws IOException {
        this.lock = lock;
        this.space = space;
        memory = new ResultBudget(path);
        file = new RandomAccessFile(path.toFile(), "rw");
    }

    /**
     * Opens the journal in an existing folder, or begins one.
     *
     * @throws InvalidInputException if another run holds it, it belongs to a different sweep, or it is damaged or lost
     */
    public static SweepJournal open(Path folder, SearchSpace space, Direction direction) throws IOException {
        Optional<FolderLock> lock = FolderLock.tryAcquire(folder);
        if (lock.isEmpty()) {
            throw new InvalidInputException(
                    folder + " is in use by " + FolderLock.holder(folder) + "; wait for it, or use another folder");
        }
        Closeable opened = lock.get();
        try {
            if (!Files.exists(folder.resolve(FILE))) {
                LostTrialCheck.requireNone(folder, "no");
            }
            SweepJournal journal = new SweepJournal(lock.get(), folder.resolve(FILE), space);
            opened = journal;
            journal.load(folder, direction);
            return journal;
        } catch (IOException | RuntimeException e) {
            opened.close();
            throw e;
        }
    }

    private void load(Path folder, Direction direction) throws IOException {
        JournalContents contents = JournalContents.read(file, folder.resolve(FILE), memory);
        if (contents.entries().isEmpty()) {
            LostTrialCheck.requireNone(folder, "an empty");
            begin(direction);
            return;
        }
        JournalEntry.Header stored = (JournalEntry.Header) contents.entries().get(0);
        SearchSpace searched = stored.format() == FormatOne.VERSION ? FormatOne.space(space) : space;
        SweepHistory found = SweepHistory.of(
                contents.entries(),
                Optional.of(searched).filter(other -> !header(other, direction).equals(header(space, direction))));
        LostTrialCheck.requireNoneFrom(folder, found.nextNumber());
        // A run that never started a trial commits the folder to nothing.
        if (found.nextNumber() == 0) {
            begin(direction);
            return;
        }
        requireSame(folder, stored, JournalEntry.Header.of(stored.format(), searched, direction));
        space = searched;
        history = found;
        file.setLength(contents.length());
        file.seek(contents.length());
    }

    private void begin(Direction direction) throws IOException {
        file.setLength(0);
        append(header(space, direction));
    }

    private static JournalEntry.Header header(SearchSpace space, Direction direction) {
        return JournalEntry.Header.of(JournalFormat.VERSION, space, direction);
    }

    private static void requireSame(Path folder, JournalEntry.Header was, JournalEntry.Header is) {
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
    public SweepHistory history() {
        return history;
    }

    /** Adds an entry, in one write. */
    public void append(JournalEntry entry) throws IOException {
        write(JournalFormat.encode(entry, space));
    }

    /** Adds a finished trial, and returns the one to keep in memory, whose result may be read from here. */
    public Trial finish(Trial trial) throws IOException {
        byte[] line = JournalFormat.encode(new JournalEntry.Finished(trial), space);
        write(line);
        if (line.length <= ResultBudget.SMALL) {
            return trial;
        }
        long start = file.getFilePointer() - line.length;
        JournalEntry stored = JournalFormat.decode(
                line, (from, json) -> memory.standIn(start + from, json).orElse(trial.result()));
        return ((JournalEntry.Finished) stored).resolved(space);
    }

    private void write(byte[] line) throws IOException {
        requireHeld();
        file.write(line);
        unsynced = true;
    }

    /** Throws if another machine has taken the folder over, as it may while this process is suspended. */
    public void requireHeld() throws IOException {
        lock.check();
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
