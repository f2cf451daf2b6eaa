package io.github.camelmpi.status;

import io.github.camelmpi.journal.Throttle;
import io.github.camelmpi.support.ErrorTally;
import io.github.camelmpi.support.FileErrors;
import io.github.camelmpi.support.RateMeter;
import io.github.camelmpi.support.concurrent.Daemons;
import io.github.camelmpi.support.folder.AtomicFile;
import io.github.camelmpi.support.json.JsonWriter;
import io.github.camelmpi.world.StatusSnapshot;
import io.github.camelmpi.world.World;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a folder's {@code status.json} up to date, about once a second, on a thread of its own. */
public final class StatusFile {
    static final String NAME = "status.json";
    static final int FORMAT = 1;

    private static final Logger LOG = LoggerFactory.getLogger(StatusFile.class);
    private static final Set<String> HELD = Set.of("paused", "draining", "drained");

    /**
     * How far the work has come.
     *
     * @param unfinished its tasks that run or wait, as far as they are known
     * @param ran those of the done and the failed that this run has finished
     * @param journalBytes how much of the journal the counts cover
     * @param timeLeft if the work can tell it better than its rate does
     */
    public record Counts(
            long done,
            long failed,
            long unfinished,
            long ran,
            long journalBytes,
            List<ErrorTally.Count> errors,
            @Nullable Duration timeLeft) {}

    /** The work that is shown. It is called on the file's thread. */
    public interface Source {
        Counts counts();

        /** Whether a running task is its own. */
        default boolean owns(StatusSnapshot.Work work) {
            return true;
        }

        /** What to call one of its own. */
        default String describe(StatusSnapshot.Work work) {
            return work.description();
        }

        /** Called after each update, for whatever else is due. */
        default void maintain() throws IOException {}
    }

    private final Path file;
    private final String kind;
    private final World world;
    private final Source source;
    private final RateMeter rate = new RateMeter();
    private final CountDownLatch ending = new CountDownLatch(1);
    private final Thread thread = Daemons.create("camel-mpi-status", this::updateUntilEnded);
    private boolean warned;

    private StatusFile(Path folder, String kind, World world, Source source) {
        file = folder.resolve(NAME);
        this.kind = kind;
        this.world = world;
        this.source = source;
    }

    /** The caller holds the folder until it has called {@link #end}. */
    public static StatusFile start(Path folder, String kind, World world, Source source) {
        StatusFile status = new StatusFile(folder, kind, world, source);
        status.update(null);
        status.thread.start();
        return status;
    }

    /** Writes it for the last time, with a word for how the work has ended. */
    public void end(String state) {
        ending.countDown();
        Daemons.join(thread);
        update(state);
    }

    private void updateUntilEnded() {
        try {
            while (!ending.await(1, TimeUnit.SECONDS)) {
                update(null);
                orWarn(source::maintain);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void update(@Nullable String ended) {
        Counts counts = source.counts();
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("format", FORMAT);
        fields.put("kind", kind);
        fields.putAll(snapshot(counts, ended).toMap());
        fields.put("live", ended == null);
        fields.put("updated", Instant.now());
        fields.put("journal_bytes", counts.journalBytes());
        String json = new String(new JsonWriter(Object::toString).of(fields), StandardCharsets.UTF_8);
        orWarn(() -> AtomicFile.write(file, out -> out.write(json + "\n")));
    }

    private StatusSnapshot snapshot(Counts counts, @Nullable String ended) {
        List<StatusSnapshot.ErrorCount> errors = counts.errors().stream()
                .map(error -> new StatusSnapshot.ErrorCount(error.headline(), error.count()))
                .toList();
        double perSecond = rate.perSecond(System.nanoTime(), counts.ran());
        if (ended != null) {
            return new StatusSnapshot(
                    ended,
                    counts.done(),
                    counts.failed(),
                    0,
                    counts.unfinished(),
                    perSecond,
                    null,
                    List.of(),
                    List.of(),
                    errors);
        }
        StatusSnapshot all = world.control().snapshot();
        // The wait for ranks is no part of the rate.
        if (all.ranks().isEmpty() && counts.ran() == 0) {
            rate.reset();
        }
        rate.sample(System.nanoTime(), counts.ran());
        long running = Math.min(
                counts.unfinished(),
                all.ranks().stream()
                        .map(StatusSnapshot.Rank::work)
                        .filter(Objects::nonNull)
                        .filter(source::owns)
                        .mapToLong(StatusSnapshot.Work::id)
                        .distinct()
                        .count());
        return new StatusSnapshot(
                HELD.contains(all.state()) ? all.state() : "running",
                counts.done(),
                counts.failed(),
                running,
                counts.unfinished() - running,
                perSecond,
                counts.timeLeft() != null ? counts.timeLeft() : RateMeter.timeFor(counts.unfinished(), perSecond),
                all.ranks().stream().map(this::describe).toList(),
                all.jobs(),
                errors);
    }

    private StatusSnapshot.Rank describe(StatusSnapshot.Rank rank) {
        StatusSnapshot.Work work = rank.work();
        return work == null || !source.owns(work)
                ? rank
                : new StatusSnapshot.Rank(
                        rank.rank(),
                        rank.host(),
                        new StatusSnapshot.Work(
                                work.id(),
                                work.task(),
                                work.index(),
                                work.exchangeId(),
                                source.describe(work),
                                work.runningFor(),
                                work.done(),
                                work.total()));
    }

    /** The work goes on; if its journal cannot be written either, that stops it. */
    private void orWarn(Throttle.Action step) {
        try {
            step.run();
        } catch (IOException e) {
            if (!warned) {
                warned = true;
                LOG.warn("Cannot bring {} up to date: {}", file.getParent(), FileErrors.reason(e));
            }
        }
    }
}
