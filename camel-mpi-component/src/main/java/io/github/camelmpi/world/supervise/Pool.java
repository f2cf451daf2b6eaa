package io.github.camelmpi.world.supervise;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.support.Durations;
import io.github.camelmpi.wire.frame.Frame;
import io.github.camelmpi.world.launch.Reservation;
import io.github.camelmpi.world.launch.Reservation.Cause;
import io.github.camelmpi.world.schedule.Backlog;
import io.github.camelmpi.world.schedule.Capacity;
import io.github.camelmpi.world.schedule.JobReport;
import io.github.camelmpi.world.schedule.JobReport.Stage;
import io.github.camelmpi.world.schedule.Quarantine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A world's jobs. It asks for machines and gives them back as the {@link Autoscaler} says, goes on without those that
 * keep failing, and fails the work that no job can be had for. The world's loop calls every method.
 */
final class Pool {

    private static final Logger LOG = LoggerFactory.getLogger(Pool.class);

    private final PoolPlan plan;
    private final JobContext context;
    private final List<JobSlot> slots;
    private final Autoscaler autoscaler;
    private final List<CompletableFuture<Void>> awaitingStart = new ArrayList<>();

    private List<JobSession> sessions = List.of();
    private List<JobReport> reports = List.of();
    private long servedAt = System.nanoTime();
    private @Nullable String lastProblem;
    private long longestLifetimeNanos;
    private boolean canRelaunch = true;

    Pool(PoolPlan plan, JobContext context) {
        this.plan = plan;
        this.context = context;
        Backoff shared = new Backoff();
        slots = plan.jobs().stream()
                .map(ranks -> new JobSlot(ranks, plan.elastic() ? shared : new Backoff()))
                .toList();
        autoscaler = new Autoscaler(plan, slots, context.settings().idleTimeoutNanos());
        publish();
    }

    /** Those that had not ended at the last {@link #advance}. */
    List<JobSession> sessions() {
        return sessions;
    }

    boolean isEmpty() {
        return jobs().findAny().isEmpty();
    }

    /** Why it has no ranks, if that is because something went wrong. */
    @Nullable
    String problem() {
        return reports.stream()
                .filter(job -> job.stage() == Stage.FAILED || job.stage() == Stage.RELAUNCHING)
                .filter(job -> !isRunning())
                .map(JobReport::reason)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** Completes the future once there are ranks. Fixed machines that have all failed are tried again at once. */
    void start(CompletableFuture<Void> ready) {
        awaitingStart.add(ready);
        if (!plan.elastic() && slots.stream().noneMatch(JobSlot::isPromising)) {
            slots.forEach(slot -> slot.backoff.hasten(Duration.ZERO));
        }
    }

    void failStart(MpiException error) {
        awaitingStart.forEach(ready -> ready.completeExceptionally(error));
        awaitingStart.clear();
    }

    /** Does what is due. */
    void advance(long now) {
        awaitingStart.removeIf(CompletableFuture::isCancelled);
        leaveOutUnsteadyMachines();
        boolean failed = reap(now);
        placeQuarantines(now);
        if (failed) {
            publish();
            failHopelessWork(true);
        }
        refuseWhatNeverFits();
        checkResources();
        List<Backlog> backlogs = context.scheduler().backlogs();
        scale(backlogs, now);
        publish();

        failHopelessWork(false);
        watchQueueTime(backlogs);
        if (isRunning()
                && (plan.elastic()
                        || slots.stream().allMatch(slot -> slot.has(Stage.RUNNING) || slot.backoff.hasGivenUp()))) {
            awaitingStart.forEach(ready -> ready.complete(null));
            awaitingStart.clear();
        }
    }

    /** Launches running jobs again, and lets those that have failed be tried at once. */
    void relaunch() {
        if (!canRelaunch || !jobs().allMatch(JobSupervisor::canRelaunch)) {
            throw new InvalidInputException("attached ranks cannot be launched again");
        }
        slots.forEach(slot -> slot.backoff.hasten(Duration.ZERO));
        jobs().forEach(JobSupervisor::relaunch);
    }

    /** Ends the jobs that can be launched again, and tells whether they have all gone. */
    boolean release() {
        jobs().filter(JobSupervisor::canRelaunch).forEach(job -> job.stop(Cause.RELEASED, "the world was drained"));
        return jobs().noneMatch(JobSupervisor::canRelaunch);
    }

    /** Ends every job in good order. Call it until the pool is empty. */
    void stop(long now) {
        jobs().forEach(job -> job.stop(Cause.RELEASED, "the world has stopped"));
        slots.forEach(slot -> slot.advance(now));
        sessions = jobs().flatMap(job -> job.sessions().stream()).toList();
    }

    private Stream<JobSupervisor> jobs() {
        return slots.stream().flatMap(slot -> slot.jobs.stream());
    }

    private boolean isRunning() {
        return slots.stream().anyMatch(slot -> slot.has(Stage.RUNNING));
    }

    /** Advances the jobs, drops those that have ended, and tells whether one of them failed. */
    private boolean reap(long now) {
        boolean failed = false;
        for (JobSlot slot : slots) {
            for (JobSupervisor job : slot.advance(now)) {
                Reservation.Ended end = job.ended().orElseThrow();
                canRelaunch = job.canRelaunch();
                if (end.cause() == Cause.REVOKED) {
                    LOG.warn("Lost {}, at no task's cost: {}", slot.ranks, end.reason());
                } else if (end.cause() != Cause.RELEASED) {
                    onFailure(slot, job, end);
                    failed = true;
                }
            }
        }
        return failed;
    }

    private void onFailure(JobSlot slot, JobSupervisor job, Reservation.Ended end) {
        lastProblem = end.reason();
        Duration pause = plan.elastic()
                ? slot.backoff.afterBatchFailure(end.cause(), end.reason())
                : slot.backoff.leaveOut(end.reason());
        if (slots.stream().anyMatch(JobSlot::isPromising)) {
            if (plan.elastic()) {
                LOG.warn("Asking for no job for {}: {}", Durations.format(pause), end.reason());
            } else {
                String where = job.machines().isEmpty()
                        ? slot.ranks.toString()
                        : String.join(", ", job.machines()) + " (" + slot.ranks + ")";
                LOG.warn(
                        "{} is left out for {}, and the work goes on without it: {}",
                        where,
                        Durations.format(pause),
                        end.reason());
            }
            return;
        }
        if (!plan.elastic()) {
            slots.forEach(each -> each.backoff.hasten(Backoff.BROKEN));
        }
        if (waits()) {
            LOG.warn(
                    "The world has no ranks, so work waits; the next try is in {}: {}",
                    Durations.format(plan.elastic() ? pause : Backoff.BROKEN),
                    end.reason());
        } else if (awaitingStart.isEmpty() && context.scheduler().backlogs().isEmpty()) {
            LOG.error("The world takes no work for now: {}", end.reason());
        }
    }

    /** Deaths that tasks may be to blame for are held against a machine only if other machines fare much better. */
    private void leaveOutUnsteadyMachines() {
        int limit = context.settings().maxRestarts();
        for (JobSupervisor job : jobs().filter(job -> job.stage() == Stage.RELAUNCHING && job.recentDeaths() > limit)
                .toList()) {
            if (jobs().anyMatch(other -> other.stage() == Stage.RUNNING
                    && other.isActive()
                    && 2 * other.recentDeaths() < job.recentDeaths()
                    && Collections.disjoint(other.machines(), job.machines()))) {
                job.stop(
                        Cause.FAILED,
                        "its ranks have died " + job.recentDeaths() + " times without a steady minute: "
                                + job.report().reason());
            }
        }
    }

    private void placeQuarantines(long now) {
        for (Quarantine quarantine : context.scheduler().quarantines()) {
            if (jobs().noneMatch(job -> job.host(quarantine, now))) {
                context.scheduler().lift(quarantine);
            }
        }
    }

    private void refuseWhatNeverFits() {
        longestLifetimeNanos = jobs().mapToLong(JobSupervisor::lifetimeNanos).reduce(longestLifetimeNanos, Math::max);
        for (Backlog backlog : longestLifetimeNanos == 0
                ? List.<Backlog>of()
                : context.scheduler().backlogs()) {
            if (backlog.timeRequestNanos() > longestLifetimeNanos) {
                String problem = "task " + backlog.task() + " needs "
                        + Durations.format(Duration.ofNanos(backlog.timeRequestNanos()))
                        + " (timeRequest), but a new job has only "
                        + Durations.format(Duration.ofNanos(longestLifetimeNanos)) + "; raise sbatch[time]";
                context.scheduler().fail(backlog, new InvalidInputException(problem));
            }
        }
    }

    /** Once the machines are known: all fixed ones that can be had, or those of a batch job. */
    private void checkResources() {
        boolean complete = plan.elastic() || slots.stream().allMatch(slot -> slot.has(Stage.RUNNING));
        if (!isRunning()
                || !(complete
                        || (!waits()
                                && slots.stream()
                                        .allMatch(slot -> slot.has(Stage.RUNNING) || slot.backoff.hasGivenUp())))) {
            return;
        }
        Capacity capacity = context.scheduler().capacity();
        for (Backlog backlog : context.scheduler().backlogs()) {
            if (slots.stream().anyMatch(slot -> slot.has(Stage.RUNNING) && backlog.fits(slot.ranks))) {
                capacity.misfit(backlog)
                        .ifPresent(problem -> context.scheduler()
                                .fail(
                                        backlog,
                                        complete
                                                ? new InvalidInputException(problem)
                                                : new WorldUnavailableException(
                                                        problem + ", and other machines have failed: " + lastProblem)));
            }
        }
        capacity.takeUnusedDevices()
                .ifPresent(text -> context.notices().add(new Frame.Notice("unused devices", text, false)));
    }

    private void scale(List<Backlog> backlogs, long now) {
        boolean starting = !awaitingStart.isEmpty();
        for (JobSupervisor job : autoscaler.toRelease(backlogs, starting)) {
            LOG.info(
                    "The job of {} is idle, and ends until there is work for it",
                    job.report().ranks());
            job.stop(Cause.RELEASED, "it was idle");
        }
        boolean mayLaunch = canRelaunch && (starting || !context.scheduler().isPaused());
        for (JobSlot slot : mayLaunch ? autoscaler.toFill(backlogs, starting) : List.<JobSlot>of()) {
            JobSupervisor job =
                    new JobSupervisor(slot.ranks, plan.source().reserve(slot.ranks), context, slot.backoff.problem());
            slot.add(job);
            job.advance(now);
        }
    }

    private boolean waits() {
        return context.settings().waitsWhenUnavailable() && canRelaunch;
    }

    /** @param justFailed whether tries that are under way count for nothing; they might take turns to fail for ever */
    private void failHopelessWork(boolean justFailed) {
        if (lastProblem == null) {
            return;
        }
        Predicate<JobSlot> hopeless = slot -> !slot.isPromising() && (justFailed || slot.jobs.isEmpty());
        if (slots.stream().allMatch(hopeless)) {
            failStart(new WorldUnavailableException(lastProblem));
        }
        for (Backlog backlog :
                waits() ? List.<Backlog>of() : context.scheduler().backlogs()) {
            List<JobSlot> fitting =
                    slots.stream().filter(slot -> backlog.fits(slot.ranks)).toList();
            if (fitting.stream().allMatch(hopeless)) {
                String why = Objects.requireNonNullElse(fitting.get(0).backoff.problem(), lastProblem);
                context.scheduler().fail(backlog, new WorldUnavailableException(why));
            }
        }
    }

    /** The user has set a limit on this wait, so it ends whatever {@code whenUnavailable} says. */
    private void watchQueueTime(List<Backlog> backlogs) {
        long timeout = context.settings().queueTimeoutNanos();
        List<JobSupervisor> queued = jobs().filter(JobSupervisor::isActive).toList();
        boolean waiting = !backlogs.isEmpty() || !awaitingStart.isEmpty();
        if (timeout == 0 || !waiting || queued.stream().anyMatch(job -> job.stage() != Stage.QUEUED)) {
            servedAt = System.nanoTime();
        } else if (System.nanoTime() - servedAt > timeout) {
            MpiException error = new WorldUnavailableException("no job started within "
                    + Durations.exactSeconds(timeout) + " (queueTimeout): "
                    + (queued.isEmpty() ? lastProblem : queued.get(0).report().reason()));
            servedAt = System.nanoTime();
            queued.forEach(job -> job.stop(Cause.RELEASED, "it waited too long"));
            publish();
            failStart(error);
            context.scheduler()
                    .backlogs()
                    .forEach(backlog -> context.scheduler().fail(backlog, error));
        }
    }

    private void publish() {
        sessions = jobs().flatMap(job -> job.sessions().stream()).toList();
        List<JobReport> now =
                slots.stream().flatMap(slot -> slot.reports().stream()).toList();
        if (!now.equals(reports)) {
            reports = now;
            context.events().poolChanged(now);
        }
    }
}
