package io.github.camelmpi.sweep.store;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.journal.Journal;
import io.github.camelmpi.journal.JournalSlice;
import io.github.camelmpi.journal.Throttle;
import io.github.camelmpi.sweep.goal.Goals;
import io.github.camelmpi.sweep.report.ReportFiles;
import io.github.camelmpi.sweep.report.SweepSnapshot;
import io.github.camelmpi.sweep.space.SearchSpace;
import io.github.camelmpi.sweep.store.JournalEntry.Header;
import io.github.camelmpi.sweep.trial.Trial;
import io.github.camelmpi.sweep.value.JsonValues;
import io.github.camelmpi.sweep.value.StoredResult;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A sweep's output folder: the journal, which is always up to date, and the files made from it now and then. */
public final class SweepFolder implements SweepStore {

    private static final Duration REPORT_PAUSE = Duration.ofSeconds(10);

    /** Up to this many bytes of JSON, a result takes about as much heap as the rest of its trial. */
    private static final int SMALL_RESULT = 1024;

    private final Path folder;
    private final Journal journal;
    private final Throttle reports = new Throttle(REPORT_PAUSE, REPORT_PAUSE);

    /** How many more bytes of large results may stay in memory. As objects, they take up to some twenty times as much. */
    private long resultAllowance = Runtime.getRuntime().maxMemory() / 64;

    private SearchSpace space;
    private SweepHistory history = new SweepHistory();
    private boolean unpublished;

    private SweepFolder(Path folder, SearchSpace space) throws IOException {
        this.folder = folder;
        this.space = space;
        Files.createDirectories(folder);
        journal = Journal.lock(folder);
    }

    /**
     * Takes the folder for one run, making it if need be.
     *
     * @throws InvalidInputException if another run holds it, it is a different sweep's, or its journal is damaged, lost
     *     or not to be trusted
     */
    public static SweepFolder open(Path folder, SearchSpace space, Goals goals) {
        try {
            SweepFolder opened = new SweepFolder(folder, space);
            try {
                opened.load(goals);
                return opened;
            } catch (IOException | RuntimeException e) {
                opened.close();
                throw e;
            }
        } catch (IOException e) {
            String reason = e instanceof FileAlreadyExistsException ? e.getMessage() + " is a file" : e.toString();
            throw new InvalidInputException("cannot use " + folder + " as a sweep's folder: " + reason, e);
        }
    }

    /**
     * The history of another sweep with the same goals, which may be running.
     *
     * @throws InvalidInputException if there is none
     */
    public static SweepHistory read(Path folder, SearchSpace space, Goals goals) {
        SweepHistory other = new SweepHistory();
        Set<String> needed = Set.copyOf(goals.otherFields());
        String refusal = "cannot start from " + folder + ": ";
        try {
            Journal.read(
                    folder,
                    JournalFormat.TYPE,
                    (line, offset) -> other.add(JournalFormat.decode(line, (from, json) -> {
                        Map<String, @Nullable Object> result = JsonValues.result(json);
                        result.keySet().retainAll(needed);
                        return result;
                    })));
            ResumeChecks.requireTrusted(folder);
        } catch (IOException e) {
            throw new InvalidInputException(refusal + "it holds no " + Journal.FILE + " that can be read", e);
        }
        other.header()
                .flatMap(header -> header.differenceOfGoals(Header.of(JournalFormat.VERSION, space, goals)))
                .ifPresent(difference -> {
                    throw new InvalidInputException(refusal + difference);
                });
        return other;
    }

    private void load(Goals goals) throws IOException {
        SweepHistory found = new SweepHistory();
        boolean exists = Files.exists(journal.path());
        if (exists) {
            journal.replay(JournalFormat.TYPE, (line, offset) -> found.add(decode(line, offset, JsonValues::result)));
        }
        Header configured = Header.of(JournalFormat.VERSION, space, goals);
        Header stored = found.header().orElse(null);
        if (stored == null) {
            ResumeChecks.requireNone(folder, exists ? "an empty" : "no");
        } else {
            ResumeChecks.requireNoneFrom(folder, found.nextNumber());
        }
        // A run that never started a trial commits the folder to nothing.
        if (stored == null || found.nextNumber() == 0) {
            journal.begin(JournalFormat.encode(configured, space));
            return;
        }
        SearchSpace searched = stored.format() == LegacyChoices.VERSION ? LegacyChoices.space(space) : space;
        Header present = Header.of(stored.format(), searched, goals);
        Optional<String> conflict = stored.conflictWith(present, space).or(() -> unjudgeable(found, goals));
        if (!Header.of(JournalFormat.VERSION, searched, goals).equals(configured)) {
            if (!space.equals(new SearchSpace(List.copyOf(space.parameters())))) {
                conflict = Optional.of(
                        "it has choices in journal format 1, which go with no step, condition or requirement");
            }
            found.goesOnWith(searched);
            space = searched;
        }
        if (conflict.isPresent()) {
            throw new InvalidInputException("cannot resume the sweep in " + folder + ": " + conflict.get()
                    + "; undo that, or use another folder");
        }
        ResumeChecks.requireTrusted(folder);
        history = found;
        journal.resume();
        if (!stored.changesTo(present).isEmpty()) {
            append(present);
            history.add(present);
        }
    }

    private static Optional<String> unjudgeable(SweepHistory history, Goals goals) {
        return history.finished().stream()
                .filter(trial -> !trial.failed() && trial.status() != Trial.Status.PRUNED)
                .flatMap(trial -> goals
                        .defectOf(trial)
                        .map(defect -> "the constraints cannot judge trial " + trial.number() + ", since " + defect)
                        .stream())
                .findFirst();
    }

    /** The entry on a line. Once the allowance is spent, a large result stays in the journal. */
    private JournalEntry decode(byte[] line, long offset, Function<byte[], Map<String, @Nullable Object>> inMemory)
            throws IOException {
        return JournalFormat.decode(line, (from, json) -> {
            if (json.length <= SMALL_RESULT) {
                return inMemory.apply(json);
            }
            resultAllowance -= json.length;
            return resultAllowance >= 0
                    ? inMemory.apply(json)
                    : new StoredResult(JournalSlice.of(journal.path(), offset + from, json));
        });
    }

    @Override
    public Optional<Path> folder() {
        return Optional.of(folder);
    }

    @Override
    public SweepHistory history() {
        return history;
    }

    @Override
    public void append(JournalEntry entry) throws IOException {
        journal.append(JournalFormat.encode(entry, space));
    }

    @Override
    public Trial finish(Trial trial) throws IOException {
        unpublished = true;
        byte[] line = JournalFormat.encode(new JournalEntry.Finished(trial), space);
        long offset = journal.append(line);
        return line.length < SMALL_RESULT
                ? trial
                : ((JournalEntry.Finished) decode(line, offset, json -> trial.result())).resolved(space);
    }

    @Override
    public long journalBytes() {
        return journal.length();
    }

    @Override
    public void maintain(Supplier<SweepSnapshot> sweep) throws IOException {
        if (!journal.syncIfDue() && unpublished) {
            reports.runIfDue(() -> publish(sweep.get()));
        }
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
