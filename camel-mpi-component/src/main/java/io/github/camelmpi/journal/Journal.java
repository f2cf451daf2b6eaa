package io.github.camelmpi.journal;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.support.folder.FolderLock;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A folder's {@code journal.jsonl}, locked for one run and used by one thread. Its owner replays it, and then either
 * resumes it or begins it anew; until then the file is not touched, so a refused journal stays as it was. An appended
 * line survives the death of the process at once, and that of the machine after {@link #sync}.
 */
public final class Journal implements Closeable {

    public static final String FILE = "journal.jsonl";

    /** Takes the lines of a journal, in order. */
    @FunctionalInterface
    public interface LineConsumer {
        /** @throws IOException if the line, which begins at that offset in the file, is damaged */
        void accept(byte[] line, long offset) throws IOException;
    }

    private final Path path;
    private final FolderLock lock;
    private final Throttle syncs = new Throttle(Duration.ZERO, Duration.ofSeconds(1));
    // Not a channel, which an interrupt would close in the middle of a line.
    private @Nullable RandomAccessFile file;
    private long length;
    private boolean unsynced;

    private Journal(Path path, FolderLock lock) {
        this.path = path;
        this.lock = lock;
    }

    /** Takes an existing folder, or throws an {@link InvalidInputException} that names who has it. */
    public static Journal lock(Path folder) throws IOException {
        Optional<FolderLock> lock = FolderLock.tryAcquire(folder);
        if (lock.isEmpty()) {
            throw new InvalidInputException(
                    folder + " is in use by " + FolderLock.holder(folder) + "; wait for it, or use another folder");
        }
        return new Journal(folder.resolve(FILE), lock.get());
    }

    public Path path() {
        return path;
    }

    /**
     * Reads the whole lines of an existing journal, its header included.
     *
     * @throws InvalidInputException if it has another type or a newer format, or is damaged before its end
     */
    public void replay(JournalType type, LineConsumer lines) throws IOException {
        length = new JournalReader(path, type, lines).read();
    }

    /** As {@link #replay}, for the journal in a folder that another run may hold. */
    public static void read(Path folder, JournalType type, LineConsumer lines) throws IOException {
        new JournalReader(folder.resolve(FILE), type, lines).read();
    }

    /** Goes on after the lines that were replayed, and drops a torn one that follows them. */
    public void resume() throws IOException {
        file = new RandomAccessFile(path.toFile(), "rw");
        file.setLength(length);
        file.seek(length);
    }

    /** Replaces whatever the journal holds with a {@linkplain JournalType#header first line}. */
    public void begin(byte[] header) throws IOException {
        length = 0;
        resume();
        append(header);
    }

    /** Adds a line of JSON and its line feed, in one write, and returns its offset in the file. */
    public long append(byte[] json) throws IOException {
        byte[] line = Arrays.copyOf(json, json.length + 1);
        line[json.length] = '\n';
        requireHeld();
        Objects.requireNonNull(file, "neither begun nor resumed").write(line);
        unsynced = true;
        length += line.length;
        return length - line.length;
    }

    /** How many bytes its whole lines take. */
    public long length() {
        return length;
    }

    /** Throws if another machine has taken the folder over, as it may while this process is suspended. */
    public void requireHeld() throws IOException {
        lock.check();
    }

    /** Syncs about once a second, however often it is called, and says whether this was such a time. */
    public boolean syncIfDue() throws IOException {
        return syncs.runIfDue(this::sync);
    }

    /** Forces new lines to the disk, if there are any. */
    public void sync() throws IOException {
        if (unsynced) {
            unsynced = false;
            Objects.requireNonNull(file).getFD().sync();
        }
    }

    /** Syncs it and lets another run have the folder. It may be called twice. */
    @Override
    public void close() throws IOException {
        try (lock;
                RandomAccessFile opened = file) {
            sync();
        }
    }
}
