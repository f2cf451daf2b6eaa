package io.github.camelmpi.sweep;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.status.StatusFile;
import io.github.camelmpi.support.concurrent.Daemons;
import io.github.camelmpi.sweep.config.SweepConfiguration;
import io.github.camelmpi.sweep.goal.Findings;
import io.github.camelmpi.sweep.report.SweepSnapshot;
import io.github.camelmpi.sweep.search.Solvers;
import io.github.camelmpi.sweep.store.JournalEntry;
import io.github.camelmpi.sweep.store.SweepHistory;
import io.github.camelmpi.sweep.store.SweepStore;
import io.github.camelmpi.sweep.trial.Curve;
import io.github.camelmpi.sweep.trial.Trial;
import io.github.camelmpi.world.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.camel.util.InetAddressUtil;
import org.jspecify.annotations.Nullable;

/**
 * One run of a sweep, on one thread: it keeps a trial on every rank, and journals each before it starts and as soon as
 * it ends. The world's threads only put reports and outcomes in a queue.
 */
final class SweepRunner {

    private static final Duration TICK = Duration.ofMillis(100);

    /** Ctrl-C and Slurm signal the programs and the host together, and a program may be the quicker to die. */
    private static final Duration SIGNAL_GRACE = Duration.ofSeconds(1);

    /**
     * What holds for one run only.
     *
     * @param other the sweep that it starts from
     */
    record Options(int concurrency, Optional<SweepHistory> other) {}

    private final SweepConfiguration configuration;
    private final Objective objective;
    private final SweepStore store;
    private final SweepListener listener;
    private final Consumer<Trial> finishedTrials;
    private final BooleanSupplier stop;
    private final Options options;
    private final SweepNotices notices;
    private final Optional<FolderCheck> folderCheck;
    private final long seed;
    private final TrialPlanner planner;
    private final SweepStatus status;
    private final Map<Integer, CompletableFuture<Outcome>> running = new HashMap<>();
    private final BlockingQueue<TrialEvent> events = new LinkedBlockingQueue<>();
    private final long began = System.nanoTime();
    private Duration reported = TICK.negated();

    private @Nullable MpiException fatalError;
    private int capacity;
    private Optional<Path> folderOnRanks = Optional.empty();
    private boolean folderChecked;
    private boolean interrupted;
    private String ended = "stopped";

    /**
     * @param finishedTrials is given each trial once it is in the journal
     * @param stop says when the run must end early
     */
    SweepRunner(
            SweepConfiguration configuration,
            Objective objective,
            SweepStore store,
            SweepListener listener,
            Consumer<Trial> finishedTrials,
            BooleanSupplier stop,
            Options options) {
        this.configuration = configuration;
        this.objective = objective;
        this.store = store;
        this.listener = listener;
        this.finishedTrials = finishedTrials;
        this.stop = stop;
        this.options = options;
        capacity = Math.min(options.concurrency(), objective.capacity());
        folderCheck = store.folder().map(folder -> new FolderCheck(objective, folder));
        Optional<Long> earlierSeed = store.history().lastRun().map(JournalEntry.Run::seed);
        seed = configuration.seed().or(() -> earlierSeed).orElseGet(Solvers::drawSeed);
        planner = new TrialPlanner(
                configuration, seed, store.history(), options.other().orElseGet(SweepHistory::new));
        notices = new SweepNotices(configuration, objective, planner, listener);
        status = new SweepStatus(objective.task(), store.history().finished());
    }

    /**
     * Runs the sweep to its end. However it ends, no trial is left running and the folder is up to date.
     *
     * @throws SweepFailedException if no trial succeeded
     * @throws SweepInterruptedException if it was told to stop
     */
    SweepResult run() throws IOException {
        announce();
        status.progressed(planner.progress(Duration.ZERO), store.journalBytes());
        Optional<StatusFile> file =
                store.folder().map(folder -> StatusFile.start(folder, "sweep", objective.world(), status));
        try {
            SweepResult result = runAndPublish();
            status.completed();
            return result;
        } finally {
            file.ifPresent(open -> open.end(ended));
        }
    }

    private SweepResult runAndPublish() throws IOException {
        try {
            locateFolder();
            runTrials();
            confirmLeaders();
        } catch (InterruptedException e) {
            interrupted = true;
        } catch (RuntimeException e) {
            fatalError = e instanceof MpiException ours ? ours : new MpiException("the sweep failed: " + e, e);
        } finally {
            running.values().forEach(outcome -> outcome.cancel(true));
            folderCheck.ifPresent(FolderCheck::close);
        }
        try {
            SweepResult result = conclude();
            SweepSnapshot last = snapshot(result.ending().description());
            store.publish(last);
            notices.ended(last);
            ended = "finished";
            return result;
        } catch (MpiException e) {
            ended = interrupted ? "interrupted" : "stopped";
            store.publish(snapshot(e instanceof SweepFailedException ? "failed" : "interrupted"));
            throw e;
        }
    }

    private void announce() throws IOException {
        notices.starting(store, options.other().isPresent());
        store.append(new JournalEntry.Run(
                Instant.now(),
                objective.description(),
                configuration.solver(),
                seed,
                InetAddressUtil.getLocalHostNameSafe(),
                ProcessHandle.current().pid()));
    }

    private void confirmLeaders() throws IOException, InterruptedException {
        if (configuration.confirm() > 0 && !isInterrupted() && fatalError == null && planner.hasBest()) {
            Ending ending = planner.ending(elapsed()).orElseThrow();
            running.values().forEach(outcome -> outcome.cancel(true));
            running.clear();
            planner.beginConfirming(ending);
            runTrials();
        }
    }

    private void runTrials() throws IOException, InterruptedException {
        while (!mustStopAfterCollecting()) {
            // One trial at a time, so that outcomes reach the journal between two turns of a slow solver.
            boolean started = running.size() < capacity && startNext();
            if (running.isEmpty()) {
                break;
            }
            if (!started || running.size() >= capacity) {
                store.maintain(() -> snapshot("running"));
            }
            if (elapsed().minus(reported).compareTo(TICK) >= 0) {
                reported = elapsed();
                SweepProgress progress = planner.progress(reported);
                listener.progressed(progress);
                status.progressed(progress, store.journalBytes());
                capacity = Math.min(options.concurrency(), objective.capacity());
                folderCheck.ifPresent(FolderCheck::watch);
            }
            collect(started && running.size() < capacity ? Duration.ZERO : TICK);
        }
        SweepProgress last = planner.progress(elapsed());
        listener.progressed(
                new SweepProgress(last.done(), last.total(), last.failed(), 0, last.best(), Optional.empty()));
    }

    /** Collects the waiting outcomes before it says yes: a success among them lets a sweep that would give up go on. */
    private boolean mustStopAfterCollecting() throws IOException, InterruptedException {
        if (mustStop()) {
            collect(Duration.ZERO);
            return mustStop();
        }
        return false;
    }

    private boolean mustStop() {
        return isInterrupted() || fatalError != null || planner.reachedTarget() || planner.hasGivenUp();
    }

    private boolean isInterrupted() {
        interrupted |= stop.getAsBoolean();
        return interrupted;
    }

    private boolean startNext() throws IOException, InterruptedException {
        Optional<TrialPlanner.Candidate> next = planner.next(elapsed());
        if (next.isEmpty()) {
            return false;
        }
        if (!folderChecked && folderCheck.isPresent()) {
            folderChecked = true;
            heedingStop(() -> {
                folderCheck.get().requireShared();
                return true;
            });
        }
        TrialPlanner.Candidate candidate = next.get();
        store.append(
                new JournalEntry.Started(candidate.number(), candidate.point().values(), candidate.confirms()));
        Instant submitted = Instant.now();
        CompletableFuture<Outcome> future = objective.submit(
                candidate,
                planner.space(),
                folderOnRanks,
                (step, loss, stopIt) -> events.add(new TrialEvent.Report(candidate.number(), step, loss, stopIt)));
        running.put(candidate.number(), future);
        future.thenAccept(outcome -> events.add(new TrialOutcome(candidate, submitted, Instant.now(), outcome)));
        return true;
    }

    private void locateFolder() throws InterruptedException {
        Callable<Optional<Path>> locate = () -> {
            folderCheck.ifPresent(check -> check.requireInStep(store.history().nextNumber()));
            return store.folder().map(objective::folderOnRanks);
        };
        folderOnRanks = heedingStop(locate);
    }

    /** Runs what may wait for a launch or a connection on another thread, while this one heeds a request to stop. */
    private <T> T heedingStop(Callable<T> work) throws InterruptedException {
        FutureTask<T> check = new FutureTask<>(work);
        Daemons.start("camel-mpi-sweep-check", check);
        try {
            if (isInterruptedBefore(check::isDone)) {
                throw new InterruptedException();
            }
            return check.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof MpiException ours ? ours : new MpiException("the sweep failed: " + e, e);
        } finally {
            check.cancel(true);
        }
    }

    private void collect(Duration timeout) throws IOException, InterruptedException {
        TrialEvent event = events.poll(timeout.toNanos(), TimeUnit.NANOSECONDS);
        // Only those that wait now, since trials may report faster than the journal is written.
        for (int left = events.size(); event != null; event = left-- > 0 ? events.poll() : null) {
            if (event instanceof TrialEvent.Report report) {
                store.append(new JournalEntry.Reported(report.trial(), report.step(), report.loss()));
                if (planner.reported(report.trial(), report.step(), report.loss())) {
                    report.stop().accept(configuration.saveTime());
                }
            } else if (event instanceof TrialOutcome completed
                    && running.remove(completed.candidate().number()) != null) {
                conclude(completed);
            }
        }
    }

    private void conclude(TrialOutcome completed) throws IOException, InterruptedException {
        if (!(completed.outcome() instanceof Outcome.Failure failure)
                || planner.stopping().isStopping(completed.candidate().number())) {
            finish(completed);
        } else if (objective.isUnavailable(failure)) {
            fatalError = failure.error();
            awaitSignal(completed);
        } else if (!(completed.mayFollowFromSignal() ? awaitSignal(completed) : isInterrupted())) {
            finish(completed);
        }
    }

    /** Gives a signal that may have caused a failure the time to reach us too, and says whether one did. */
    private boolean awaitSignal(TrialOutcome completed) throws InterruptedException {
        Duration waited = Duration.between(completed.arrived(), Instant.now());
        long deadline = System.nanoTime() + SIGNAL_GRACE.toNanos() - Math.max(0, waited.toNanos());
        return isInterruptedBefore(() -> deadline - System.nanoTime() <= 0);
    }

    private boolean isInterruptedBefore(BooleanSupplier over) throws InterruptedException {
        while (!isInterrupted() && !over.getAsBoolean()) {
            Thread.sleep(2);
        }
        return interrupted;
    }

    private void finish(TrialOutcome completed) throws IOException {
        Curve curve = planner.stopping().curves().get(completed.candidate().number());
        Trial trial = planner.settle(completed.trial(planner.goals(), curve));
        Trial kept = store.finish(trial);
        planner.finished(trial, kept);
        status.finished(trial, store.journalBytes());
        finishedTrials.accept(kept);
        notices.finished(trial, folderOnRanks);
    }

    private SweepResult conclude() {
        Findings trials = planner.findings();
        if (interrupted) {
            String advice =
                    store.folder().map(folder -> "; it resumes from " + folder).orElse("");
            throw new SweepInterruptedException(
                    "the sweep was interrupted after " + trials.size() + " trials" + advice);
        }
        if (fatalError != null) {
            throw fatalError;
        }
        Trial best = trials.best()
                .orElseThrow(() -> notices.failure(trials, store.folder().isPresent(), folderOnRanks));
        Ending ending = planner.ending(elapsed()).orElseThrow();
        Path folder = store.folder().orElse(null);
        return new SweepResult(best, trials, ending, configuration.solver(), seed, folder);
    }

    private SweepSnapshot snapshot(String state) {
        return new SweepSnapshot(
                objective.description(),
                planner.space(),
                planner.goals(),
                configuration.solver(),
                seed,
                state,
                planner.findings());
    }

    private Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - began);
    }
}
