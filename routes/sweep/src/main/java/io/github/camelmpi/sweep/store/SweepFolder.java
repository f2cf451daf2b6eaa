package io.github.camelmpi.sweep.store;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.sweep.config.SweepConfiguration;
import io.github.camelmpi.sweep.report.ReportFiles;
import io.github.camelmpi.sweep.report.SweepSnapshot;
import io.github.camelmpi.sweep.trial.Trial;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;

/** A sweep's output folder: the journal, which is always up to date, and the files made from it now and then. */
public final class SweepFolder implements SweepStore {

    private static final Duration SYNC_PAUSE = Duration.ofSeconds(1);
    private static final Duration PUBLISH_PAUSE = Duration.ofSeconds(10);

    /** A chore rests this many times as long as it took, so however long the sweep, chores take 2% of it. */
    private static final int REST_FACTOR = 100;

    private final Path folder;
    private final SweepJournal journal;
    private long syncDue = System.nanoTime();
    private long publishDue = System.nanoTime() + PUBLISH_PAUSE.toNanos();
    private boolean unpublished;

    private SweepFolder(Path folder, SweepJournal journal) {
        this.folder = folder;
        this.journal = journal;
    }

    /** Takes the folder for one run, making it if need be. */
    public static SweepFolder open(Path folder, SweepConfiguration configuration) {
        try {
            Files.createDirectories(folder);
            return new SweepFolder(folder, SweepJournal.open(folder, configuration.space(), configuration.direction()));
        } catch (IOException e) {
            String reason = e instanceof FileAlreadyExistsException ? e.getMessage() + " is a file" : e.toString();
            throw new InvalidInputException("cannot use " + folder + " as a sweep's folder: " + reason, e);
        }
    }

    @Override
    public Optional<Path> folder() {
        return Optional.of(folder);
    }

    @Override
    public SweepHistory history() {
        return journal.history();
    }

    @Override
    public void append(JournalEntry entry) throws IOException {
        journal.append(entry);
    }

    @Override
    public Trial finish(Trial trial) throws IOException {
        unpublished = true;
        return journal.finish(trial);
    }

    @Override
    public void maintain(Supplier<SweepSnapshot> sweep) throws IOException {
        long now = System.nanoTime();
        if (now - syncDue >= 0) {
            journal.sync();
            syncDue = nextTurn(now, SYNC_PAUSE);
        } else if (unpublished && now - publishDue >= 0) {
            publish(sweep.get());
            publishDue = nextTurn(now, PUBLISH_PAUSE);
        }
    }

    private static long nextTurn(long began, Duration pause) {
        long now = System.nanoTime();
        return now + Math.max(pause.toNanos(), REST_FACTOR * (now - began));
    }

    @Override
    public void publish(SweepSnapshot sweep) throws IOException {
        journal.requireHeld();
        journal.sync();
        ReportFiles.write(folder, sweep);
        unpublished = false;
    }

    @Override
    public void close() throws IOException {
        journal.close();
    }
}
