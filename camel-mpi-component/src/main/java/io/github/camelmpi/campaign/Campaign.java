package io.github.camelmpi.campaign;

import io.github.camelmpi.api.DeadlineExceededException;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.RankLostException;
import io.github.camelmpi.api.TaskFailedException;
import io.github.camelmpi.api.WorkCancelledException;
import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.journal.JournalLines;
import io.github.camelmpi.journal.Throttle;
import io.github.camelmpi.report.HtmlBuilder;
import io.github.camelmpi.report.NumberText;
import io.github.camelmpi.status.StatusFile;
import io.github.camelmpi.support.FileErrors;
import io.github.camelmpi.support.SymbolicLinks;
import io.github.camelmpi.support.concurrent.Daemons;
import io.github.camelmpi.support.concurrent.PathTurn;
import io.github.camelmpi.world.Outcome;
import io.github.camelmpi.world.Scatter;
import io.github.camelmpi.world.StatusSnapshot;
import io.github.camelmpi.world.TaskDescription;
import io.github.camelmpi.world.TaskSpec;
import io.github.camelmpi.world.World;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One run of a scatter that has a folder. The world's feeder takes the inputs that are not in the journal. A thread of the
 * campaign's own journals each outcome as it arrives, whatever the reader does. The reader gets all outcomes from the
 * journal, so those of this run and of earlier ones are alike, and none waits in memory.
 */
public final class Campaign implements Scatter {
    private static final Logger LOG = LoggerFactory.getLogger(Campaign.class);
    private static final Duration REPORT_PAUSE = Duration.ofSeconds(10);

    /** Slurm and Ctrl-C signal the ranks and the host together, and a rank may be the quicker to die. */
    private static final Duration SIGNAL_GRACE = Duration.ofSeconds(2);

    private static final int LONGEST_DESCRIPTION = 100;

    /**
     * An endpoint's options, for one exchange.
     *
     * @param expected how many inputs there are, or 0 if that is not known
     */
    public record Options(Path folder, Scatter.Order order, boolean retryFailed, long expected) {}

    private final Path folder;
    private final TaskDescription task;
    private final PathTurn turn;
    private final CampaignJournal journal;
    private final JournalLines lines;
    private final CampaignInputs inputs;
    private final CampaignFeed feed;
    private final @Nullable CampaignLogs logs;
    private final Scatter scatter;
    private final StatusFile status;
    private final Thread collector = Daemons.create("camel-mpi-campaign", this::collect);
    private final Throttle reports = new Throttle(REPORT_PAUSE, REPORT_PAUSE);
    private final List<FinishedTask> lost = new ArrayList<>();
    private volatile boolean closed;
    private volatile @Nullable RuntimeException failure;
    private CampaignInputs.@Nullable Ready next;

    private Campaign(
            World world, TaskSpec spec, Iterator<?> source, Options options, PathTurn turn, CampaignJournal journal)
            throws IOException {
        this.turn = turn;
        this.journal = journal;
        folder = options.folder();
        task = world.describe(spec.name());
        logs = task.commandLine() == null ? null : new CampaignLogs(folder, world);
        inputs = new CampaignInputs(options.order(), options.expected());
        feed = new CampaignFeed(source, task, new TaskKeys(task, spec), journal, inputs, options.retryFailed());
        if (journal.earlierTasks() > 0) {
            LOG.info(
                    "Resuming from {}, whose journal has {} finished tasks",
                    folder,
                    NumberText.count(journal.earlierTasks()));
        }
        TaskSpec numbered = spec.withProgressListener(
                spec.progressListener().map(feed::renumbering).orElse(null));
        scatter = world.scatter(logs == null ? numbered : logs.keeping(numbered), feed, Order.COMPLETION);
        lines = new JournalLines(journal.path());
        status = StatusFile.start(
                folder, "campaign", world, new Shown(spec.exchangeId().orElse(null)));
    }

    /**
     * Takes the folder, after any other campaign of this process that has it, and begins.
     *
     * @throws InvalidInputException if another process has it, or it is not a campaign's
     */
    public static Campaign start(World world, TaskSpec spec, Iterator<?> inputs, Options options)
            throws InterruptedException {
        PathTurn turn = new PathTurn(SymbolicLinks.resolved(options.folder()));
        try {
            CampaignJournal journal = new CampaignJournal(options.folder(), world.describe(spec.name()));
            try {
                Campaign campaign = new Campaign(world, spec, inputs, options, turn, journal);
                campaign.collector.start();
                return campaign;
            } catch (IOException | RuntimeException e) {
                journal.close();
                throw e;
            }
        } catch (IOException e) {
            turn.close();
            throw new InvalidInputException(
                    "cannot use " + options.folder() + " as a campaign's folder: " + FileErrors.reason(e), e);
        } catch (RuntimeException | Error e) {
            turn.close();
            throw e;
        }
    }

    static MpiException unusable(Path folder, IOException cause) {
        return new MpiException(
                "cannot use " + folder + ": " + FileErrors.reason(cause)
                        + "; mend that, and the campaign resumes from its journal",
                cause);
    }

    private void collect() {
        boolean complete = false;
        try (scatter) {
            while (scatter.hasNext()) {
                record(scatter.next());
            }
            complete = !closed;
        } catch (IOException e) {
            failure = unusable(folder, e);
        } catch (RuntimeException | Error e) {
            failure = e instanceof RuntimeException known ? known : new MpiException("the campaign failed: " + e, e);
        }
        conclude(complete ? "finished" : closed ? "interrupted" : "stopped");
    }

    private void record(Outcome outcome) throws IOException {
        MpiException error = outcome instanceof Outcome.Failure failed ? failed.error() : null;
        if (error instanceof WorldUnavailableException || error instanceof InvalidInputException) {
            // No fault of this input, and every later one would fail in the same way.
            throw error;
        }
        if (closed && error != null) {
            return;
        }
        CampaignFeed.Pending input = feed.remove(outcome.index());
        FinishedTask finished = new FinishedTask(
                input.keyed().key(),
                journal.run(),
                input.keyed().shown(),
                FinishedTask.withIndex(outcome, input.index()),
                Instant.now(),
                mustRunAgain(error));
        // As one step, so that a status counts exactly the lines that it says it covers.
        synchronized (journal) {
            inputs.finished(
                    input.index(),
                    journal.append(finished),
                    error == null ? Optional.empty() : Optional.of(finished.error()),
                    true);
        }
        if (error instanceof RankLostException) {
            lost.add(finished);
        }
    }

    /** It was stopped from outside, or is a program that could not be started. */
    private boolean mustRunAgain(@Nullable MpiException error) {
        return error instanceof WorkCancelledException
                || error instanceof DeadlineExceededException
                || (error instanceof TaskFailedException failed
                        && (failed.stoppedBySignal()
                                || (failed.remote().invalidInput() && task.commandLine() != null)));
    }

    private void conclude(String state) {
        try (turn;
                journal) {
            try {
                for (FinishedTask it : lost) {
                    if (closed && it.end().plus(SIGNAL_GRACE).isAfter(Instant.now())) {
                        journal.append(new FinishedTask(it.key(), it.run(), it.input(), it.outcome(), it.end(), true));
                    }
                }
            } finally {
                status.end(state);
            }
            publish(state);
            if (logs != null && !closed && inputs.ran() > 0) {
                logs.fetch();
            }
        } catch (IOException e) {
            failure = failure == null ? unusable(folder, e) : failure;
        } catch (RuntimeException | Error e) {
            failure =
                    failure == null ? new MpiException("cannot write the report in " + folder + ": " + e, e) : failure;
        } finally {
            inputs.end();
        }
    }

    private void publish(String state) throws IOException {
        long[] offsets = inputs.offsets(journal.earlierTasks()).orElse(null);
        journal.sync();
        if (offsets != null) {
            StatusFile.Counts counts = inputs.counts(0);
            new CampaignReport(folder, task, offsets)
                    .write(state, counts.done() + counts.failed() + counts.unfinished());
            CampaignLogs.writeOrder(folder, journal.run(), offsets);
        }
    }

    @Override
    public boolean hasNext() {
        try {
            next = next == null && !closed ? inputs.take().orElse(null) : next;
        } catch (InterruptedException e) {
            close();
            Thread.currentThread().interrupt();
            throw new MpiException("interrupted while waiting for task " + task.name(), e);
        }
        RuntimeException thrown = failure;
        if (next == null && thrown != null && !closed) {
            throw thrown;
        }
        return next != null;
    }

    @Override
    public Outcome next() {
        CampaignInputs.Ready ready = hasNext() ? next : null;
        if (ready == null) {
            throw new NoSuchElementException();
        }
        next = null;
        try {
            return CampaignFormat.decode(lines.at(ready.offset()), task.name()).outcomeAt(ready.index());
        } catch (IOException e) {
            throw unusable(folder, e);
        }
    }

    /** Cancels what is unfinished, and returns when the folder is up to date and free. */
    @Override
    public void close() {
        closed = true;
        scatter.close();
        Daemons.join(collector);
        try {
            lines.close();
        } catch (IOException e) {
            LOG.debug("The journal did not close cleanly", e);
        }
    }

    /** The campaign as its status file shows it. */
    private final class Shown implements StatusFile.Source {
        private final @Nullable String exchangeId;
        private long published = -1;

        /** A resume has a table only once it has read its inputs. It may then be about to end, and to write that anyway. */
        private long withoutTableAt = System.nanoTime();

        Shown(@Nullable String exchangeId) {
            this.exchangeId = exchangeId;
        }

        @Override
        public StatusFile.Counts counts() {
            synchronized (journal) {
                return inputs.counts(journal.length());
            }
        }

        @Override
        public boolean owns(StatusSnapshot.Work work) {
            return Objects.equals(exchangeId, work.exchangeId());
        }

        @Override
        public String describe(StatusSnapshot.Work work) {
            return feed.pending(work.index())
                    .map(input -> HtmlBuilder.shortened(
                            "input " + input.index() + " "
                                    + new String(input.keyed().shown(), StandardCharsets.UTF_8),
                            LONGEST_DESCRIPTION))
                    .orElse("");
        }

        @Override
        public void maintain() throws IOException {
            journal.sync();
            long ran = inputs.ran();
            long now = System.nanoTime();
            withoutTableAt = inputs.hasTable(journal.earlierTasks()) ? withoutTableAt : now;
            if (ran > published
                    && now - withoutTableAt > REPORT_PAUSE.toNanos() / 2
                    && reports.runIfDue(() -> publish("running"))) {
                published = ran;
            }
        }
    }
}
