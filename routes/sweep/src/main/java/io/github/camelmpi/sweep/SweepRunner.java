package io.github.camelmpi.sweep;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.status.StatusFile;
import io.github.camelmpi.support.ControlCharacters;
import io.github.camelmpi.support.concurrent.Daemons;
import io.github.camelmpi.sweep.config.SweepConfiguration;
import io.github.camelmpi.sweep.report.SweepSnapshot;
import io.github.camelmpi.sweep.report.ValueText;
import io.github.camelmpi.sweep.search.Solvers;
import io.github.camelmpi.sweep.space.Parameter;
import io.github.camelmpi.sweep.space.SearchSpace;
import io.github.camelmpi.sweep.store.JournalEntry;
import io.github.camelmpi.sweep.store.SweepHistory;
import io.github.camelmpi.sweep.store.SweepStore;
import io.github.camelmpi.sweep.trial.Trial;
import io.github.camelmpi.world.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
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
 * it ends. The world's threads only put outcomes in a queue.
 */
final class SweepRunner {

    private static final Duration TICK = Duration.ofMillis(100);

    /** Ctrl-C and Slurm signal the programs and the host together, and a program may be the quicker to die. */
    private static final Duration SIGNAL_GRACE = Duration.ofSeconds(1);

    private final SweepConfiguration configuration;
    private final Objective objective;
    private final SweepStore store;
    private final SweepListener listener;
    private final Consumer<Trial> finishedTrials;
    private final BooleanSupplier stop;
    private final int concurrency;
    private final Optional<FolderCheck> folderCheck;
    private final long seed;
    private final TrialPlanner planner;
    private final SweepStatus status;
    private final Map<Integer, CompletableFuture<Outcome>> running = new HashMap<>();
    private final BlockingQueue<TrialOutcome> completions = new LinkedBlockingQueue<>();
    private final long began = System.nanoTime();
    private Duration reported = TICK.negated();
    private @Nullable Trial firstFailure;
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
            int concurrency) {
        this.configuration = configuration;
        this.objective = objective;
        this.store = store;
        this.listener = listener;
        this.finishedTrials = finishedTrials;
        this.stop = stop;
        this.concurrency = concurrency;
        capacity = Math.min(concurrency, objective.capacity());
        folderCheck = store.folder().map(folder -> new FolderCheck(objective, folder));
        Optional<Long> earlierSeed = store.history().lastRun().map(JournalEntry.Run::seed);
        seed = configuration.seed().or(() -> earlierSeed).orElseGet(Solvers::drawSeed);
        planner = new TrialPlanner(configuration, seed, store.history());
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
            store.publish(snapshot(result.ending().description()));
            ended = "finished";
            return result;
        } catch (MpiException e) {
            ended = interrupted ? "interrupted" : "stopped";
            store.publish(snapshot(e instanceof SweepFailedException ? "failed" : "interrupted"));
            throw e;
        }
    }

    private void announce() throws IOException {
        configuration.notices().forEach(listener::notice);
        Objective.ProgramCommand program = objective.program();
        if (program != null) {
            program.warnings(configuration.space().names(), store.folder().isPresent())
                    .forEach(listener::notice);
        }
        SweepHistory history = store.history();
        history.lastRun().ifPresent(last -> {
            listener.notice("resuming the sweep in " + store.folder().orElseThrow() + ": "
                    + history.finished().size() + " trials finished, "
                    + history.interrupted().size() + " interrupted");
            if (!last.objective().equals(objective.description())) {
                listener.notice("the earlier trials ran a different objective: " + last.objective());
            }
        });
        history.formatOneSpace().ifPresent(this::noteChoicesOf);
        store.append(new JournalEntry.Run(
                Instant.now(),
                objective.description(),
                configuration.solver(),
                seed,
                InetAddressUtil.getLocalHostNameSafe(),
                ProcessHandle.current().pid()));
    }

    private void noteChoicesOf(SearchSpace searched) {
        for (int axis = 0; axis < searched.dimensions(); axis++) {
            Parameter parameter = searched.parameters().get(axis);
            String used = ValueText.choices(parameter);
            String declared =
                    ValueText.choices(configuration.space().parameters().get(axis));
            if (!used.equals(declared)) {
                listener.notice("parameter " + parameter.name() + ": the sweep goes on with the choices that it began"
                        + " with, " + used + "; in a new folder they would be " + declared);
            }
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
                capacity = Math.min(concurrency, objective.capacity());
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
                new JournalEntry.Started(candidate.number(), candidate.point().values()));
        Instant submitted = Instant.now();
        CompletableFuture<Outcome> future = objective.submit(candidate, planner.space(), folderOnRanks);
        running.put(candidate.number(), future);
        future.thenAccept(outcome -> completions.add(new TrialOutcome(candidate, submitted, Instant.now(), outcome)));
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
        TrialOutcome completed = completions.poll(timeout.toNanos(), TimeUnit.NANOSECONDS);
        for (; completed != null; completed = completions.poll()) {
            running.remove(completed.candidate().number());
            if (!(completed.outcome() instanceof Outcome.Failure failure)) {
                finish(completed.trial());
            } else if (objective.isUnavailable(failure)) {
                fatalError = failure.error();
                awaitSignal(completed);
            } else if (!(completed.mayFollowFromSignal() ? awaitSignal(completed) : isInterrupted())) {
                finish(completed.trial());
            }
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

    private void finish(Trial trial) throws IOException {
        Trial kept = store.finish(trial);
        planner.finished(trial, kept);
        status.finished(trial, store.journalBytes());
        finishedTrials.accept(kept);
        if (!trial.succeeded() && firstFailure == null) {
            firstFailure = trial;
            listener.notice(describe(trial));
        }
    }

    private String describe(Trial failure) {
        String error = failure.error();
        Map<String, @Nullable Object> parameters = planner.space().asWritten(failure.parameters());
        // An error from the journal is only text. A program's own begins with its command line.
        String command = objective.program() == null || error.startsWith("`")
                ? ""
                : "`" + objective.program().lineOf(failure.number(), parameters, folderOnRanks) + "`: ";
        return ControlCharacters.escape("trial " + failure.number() + " (" + ValueText.assignments(parameters) + ") "
                + (failure.status() == Trial.Status.TIMEOUT ? "timed out: " : "failed: ") + command + error);
    }

    private SweepResult conclude() {
        List<Trial> trials = planner.trials();
        if (interrupted) {
            String advice =
                    store.folder().map(folder -> "; it resumes from " + folder).orElse("");
            throw new SweepInterruptedException(
                    "the sweep was interrupted after " + trials.size() + " trials" + advice);
        }
        if (fatalError != null) {
            throw fatalError;
        }
        Trial best = planner.best().orElseThrow(() -> failure(trials));
        Ending ending = planner.ending(elapsed()).orElseThrow();
        Path folder = store.folder().orElse(null);
        return new SweepResult(best, trials, ending, configuration.solver(), seed, folder);
    }

    private SweepFailedException failure(List<Trial> trials) {
        if (trials.isEmpty()) {
            return new SweepFailedException("the solver " + configuration.solver() + " proposed no point");
        }
        String what = planner.hasGivenUp()
                ? "the first " + TrialPlanner.GIVE_UP_AFTER + " trials all failed, so the sweep stopped"
                : "no trial of " + trials.size() + " succeeded";
        String advice =
                store.folder().isEmpty() ? "" : " (failed trials are not run again: start afresh in an empty folder)";
        return new SweepFailedException(
                what + advice + "; " + describe(firstFailure != null ? firstFailure : trials.get(0)));
    }

    private SweepSnapshot snapshot(String state) {
        return new SweepSnapshot(
                objective.description(),
                planner.space(),
                configuration.direction(),
                configuration.solver(),
                seed,
                state,
                planner.trials());
    }

    private Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - began);
    }
}
