package io.github.camelmpi.sweep;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.support.ControlCharacters;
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
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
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

    /**
     * Those who watch a run.
     *
     * @param trials is told of each trial once it is in the journal
     * @param stop says when the run must end early
     */
    record Audience(SweepListener listener, Consumer<Trial> trials, BooleanSupplier stop) {}

    private final SweepConfiguration configuration;
    private final Objective objective;
    private final SweepStore archive;
    private final Audience audience;
    private final int capacity;
    private final long seed;
    private final TrialPlanner campaign;
    private final Map<Integer, CompletableFuture<Outcome>> running = new HashMap<>();
    private final BlockingQueue<TrialOutcome> arrivals = new LinkedBlockingQueue<>();
    private final long began = System.nanoTime();
    private Duration reported = TICK.negated();
    private @Nullable Trial firstFailure;
    private @Nullable MpiException unavailable;
    private boolean folderChecked;
    private boolean interrupted;

    SweepRunner(
            SweepConfiguration configuration,
            Objective objective,
            SweepStore archive,
            Audience audience,
            int concurrency) {
        this.configuration = configuration;
        this.objective = objective;
        this.archive = archive;
        this.audience = audience;
        capacity = Math.min(concurrency, objective.capacity());
        seed = configuration
                .seed()
                .or(() -> archive.history().lastRun().map(JournalEntry.Run::seed))
                .orElseGet(Solvers::drawSeed);
        campaign = new TrialPlanner(configuration, seed, archive.history());
    }

    /**
     * Runs the sweep to its end. However it ends, no trial is left running and the folder is up to date.
     *
     * @throws SweepFailedException if no trial succeeded
     * @throws SweepInterruptedException if it was told to stop
     */
    SweepResult run() throws IOException {
        announce();
        try {
            drive();
        } catch (InterruptedException e) {
            interrupted = true;
        } catch (RuntimeException e) {
            unavailable = e instanceof MpiException ours ? ours : new MpiException("the sweep failed: " + e, e);
        } finally {
            running.values().forEach(outcome -> outcome.cancel(true));
        }
        try {
            SweepResult result = conclude();
            archive.publish(overview(result.ending().description()));
            return result;
        } catch (MpiException e) {
            archive.publish(overview(e instanceof SweepFailedException ? "failed" : "interrupted"));
            throw e;
        }
    }

    private void announce() throws IOException {
        SweepListener listener = audience.listener();
        configuration.notices().forEach(listener::notice);
        objective.warnings(configuration.space(), archive.folder().isPresent()).forEach(listener::notice);
        SweepHistory history = archive.history();
        history.lastRun().ifPresent(last -> {
            listener.notice("resuming the sweep in " + archive.folder().orElseThrow() + ": "
                    + history.finished().size() + " trials finished, "
                    + history.interrupted().size() + " interrupted");
            if (!last.objective().equals(objective.description())) {
                listener.notice("the earlier trials ran a different objective: " + last.objective());
            }
        });
        history.formatOneSpace().ifPresent(space -> noteChoicesOf(space, listener));
        archive.append(new JournalEntry.Run(
                Instant.now(),
                objective.description(),
                configuration.solver(),
                seed,
                InetAddressUtil.getLocalHostNameSafe(),
                ProcessHandle.current().pid()));
    }

    private void noteChoicesOf(SearchSpace searched, SweepListener listener) {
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

    private void drive() throws IOException, InterruptedException {
        while (!mustStopAfterAll()) {
            // One trial at a time, so that outcomes reach the journal between two turns of a slow solver.
            boolean started = running.size() < capacity && startNext();
            if (running.isEmpty()) {
                break;
            }
            if (!started || running.size() == capacity) {
                archive.maintain(() -> overview("running"));
            }
            if (elapsed().minus(reported).compareTo(TICK) >= 0) {
                reported = elapsed();
                audience.listener().progressed(campaign.progress(reported));
            }
            collect(started && running.size() < capacity ? Duration.ZERO : TICK);
        }
        SweepProgress last = campaign.progress(elapsed());
        audience.listener()
                .progressed(
                        new SweepProgress(last.done(), last.total(), last.failed(), 0, last.best(), Optional.empty()));
    }

    /** Takes in what has arrived before it says yes: a success among that gives a hopeless sweep its hope back. */
    private boolean mustStopAfterAll() throws IOException, InterruptedException {
        if (mustStop()) {
            collect(Duration.ZERO);
            return mustStop();
        }
        return false;
    }

    private boolean mustStop() {
        return isInterrupted() || unavailable != null || campaign.reachedTarget() || campaign.isHopeless();
    }

    private boolean isInterrupted() {
        interrupted |= audience.stop().getAsBoolean();
        return interrupted;
    }

    private boolean startNext() throws IOException, InterruptedException {
        Optional<TrialPlanner.Candidate> next = campaign.next(elapsed());
        if (next.isEmpty()) {
            return false;
        }
        if (!folderChecked) {
            folderChecked = true;
            checkFolder();
        }
        TrialPlanner.Candidate candidate = next.get();
        archive.append(
                new JournalEntry.Started(candidate.number(), candidate.point().values()));
        Instant submitted = Instant.now();
        CompletableFuture<Outcome> future = objective.submit(candidate, campaign.space(), archive.folder());
        running.put(candidate.number(), future);
        future.thenAccept(outcome -> arrivals.add(new TrialOutcome(candidate, submitted, Instant.now(), outcome)));
        return true;
    }

    /** The check waits for the launch, so it runs on another thread, while this one heeds a request to stop. */
    private void checkFolder() throws InterruptedException {
        FutureTask<?> check = new FutureTask<>(() -> archive.folder().ifPresent(objective::requireShared), null);
        Thread thread = new Thread(check, "camel-mpi-sweep-check");
        thread.setDaemon(true);
        thread.start();
        try {
            while (!check.isDone() && !isInterrupted()) {
                Thread.sleep(10);
            }
            if (interrupted) {
                throw new InterruptedException();
            }
            check.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof MpiException ours ? ours : new MpiException("the sweep failed: " + e, e);
        } finally {
            check.cancel(true);
        }
    }

    private void collect(Duration patience) throws IOException, InterruptedException {
        TrialOutcome arrival = arrivals.poll(patience.toNanos(), TimeUnit.NANOSECONDS);
        for (; arrival != null; arrival = arrivals.poll()) {
            running.remove(arrival.candidate().number());
            if (!(arrival.outcome() instanceof Outcome.Failure failure)) {
                finish(arrival.trial());
            } else if (objective.isUnavailable(failure)) {
                unavailable = failure.error();
                awaitSignal(arrival);
            } else if (!(arrival.mayFollowFromSignal() ? awaitSignal(arrival) : isInterrupted())) {
                finish(arrival.trial());
            }
        }
    }

    /** Gives a signal that may have caused a failure the time to reach us too, and says whether one did. */
    private boolean awaitSignal(TrialOutcome arrival) throws InterruptedException {
        long deadline = System.nanoTime()
                + SIGNAL_GRACE.toNanos()
                - Math.max(0, Duration.between(arrival.arrived(), Instant.now()).toNanos());
        while (!isInterrupted() && deadline - System.nanoTime() > 0) {
            Thread.sleep(10);
        }
        return interrupted;
    }

    private void finish(Trial trial) throws IOException {
        Trial kept = archive.finish(trial);
        campaign.finished(trial, kept);
        audience.trials().accept(kept);
        if (!trial.succeeded() && firstFailure == null) {
            firstFailure = trial;
            audience.listener().notice(describe(trial));
        }
    }

    private String describe(Trial failure) {
        String error = failure.error();
        Map<String, @Nullable Object> parameters = campaign.space().asWritten(failure.parameters());
        String command = objective
                .commandOf(failure.number(), parameters, archive.folder())
                .filter(line -> !error.startsWith("`"))
                .map(line -> "`" + line + "`: ")
                .orElse("");
        return ControlCharacters.escape("trial " + failure.number() + " (" + ValueText.assignments(parameters) + ") "
                + (failure.status() == Trial.Status.TIMEOUT ? "timed out: " : "failed: ") + command + error);
    }

    private SweepResult conclude() {
        List<Trial> trials = campaign.trials();
        if (interrupted) {
            throw new SweepInterruptedException("the sweep was interrupted after " + trials.size() + " trials"
                    + archive.folder()
                            .map(folder -> "; it resumes from " + folder)
                            .orElse(""));
        }
        if (unavailable != null) {
            throw unavailable;
        }
        Trial best = campaign.best().orElseThrow(() -> failure(trials));
        Ending ending = campaign.ending(elapsed()).orElseThrow();
        return new SweepResult(
                best,
                trials,
                ending,
                configuration.solver(),
                seed,
                archive.folder().orElse(null));
    }

    private SweepFailedException failure(List<Trial> trials) {
        if (trials.isEmpty()) {
            return new SweepFailedException("the solver " + configuration.solver() + " proposed no point");
        }
        String what = campaign.isHopeless()
                ? "the first " + TrialPlanner.HOPELESS_AFTER + " trials all failed, so the sweep stopped"
                : "no trial of " + trials.size() + " succeeded";
        String advice =
                archive.folder().isEmpty() ? "" : " (failed trials are not run again: start afresh in an empty folder)";
        return new SweepFailedException(
                what + advice + "; " + describe(firstFailure != null ? firstFailure : trials.get(0)));
    }

    private SweepSnapshot overview(String state) {
        return new SweepSnapshot(
                objective.description(),
                campaign.space(),
                configuration.direction(),
                configuration.solver(),
                seed,
                state,
                campaign.trials());
    }

    private Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - began);
    }
}
