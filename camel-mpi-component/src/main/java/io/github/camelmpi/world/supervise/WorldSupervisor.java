package io.github.camelmpi.world.supervise;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.WorkCancelledException;
import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.support.RateMeter;
import io.github.camelmpi.support.concurrent.PauseAwareClock;
import io.github.camelmpi.wire.frame.Frame;
import io.github.camelmpi.world.schedule.Activity;
import io.github.camelmpi.world.schedule.Scheduler;
import io.github.camelmpi.world.schedule.TaskCounters;
import io.github.camelmpi.world.schedule.WorldListener;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A world's duty cycle: it moves frames between the scheduler and the pool's jobs, and drains and closes both. Unless it says
 * otherwise, a method is called on the world's loop.
 */
public final class WorldSupervisor {

    private static final Logger LOG = LoggerFactory.getLogger(WorldSupervisor.class);
    private static final long SHORT_PARK_NANOS = 5_000_000;
    private static final long LONG_PARK_NANOS = 50_000_000;

    /** How often the pool is looked at while its jobs run. */
    private static final long PLAN_NANOS = 20_000_000;

    /** A large pool is looked at less often, since that takes a time in step with its jobs and ranks. */
    private static final long PLAN_NANOS_PER_JOB = 500_000;

    private static final long PLAN_NANOS_PER_RANK = 5_000;

    /** Something that will hand over more tasks, which a draining world waits for. */
    public interface TaskSource {
        /** The name of its tasks. */
        String task();

        /** The world takes no more. */
        void cutOff(MpiException reason);
    }

    private final WorldLoop loop;
    private final TaskCounters counters;
    private final Scheduler scheduler;
    private final PoolPlan plan;
    private final Pool pool;
    private final WorldListener events;
    private final PauseAwareClock clock = new PauseAwareClock();
    private final NoticeLog notices = new NoticeLog();

    private final Set<TaskSource> sources = new HashSet<>();

    private boolean recallDueSoon;
    private boolean draining;
    private long drainEndsAt;
    private boolean closed;
    private volatile @Nullable String problem;
    private boolean poolChanged;
    private long plannedAt;
    private long sweptAt;
    private final long planNanos;
    private final long sweepNanos;
    private final RateMeter rate = new RateMeter();

    /** Set from a request to drain until work is resumed. It completes when the jobs have ended. */
    private @Nullable CompletableFuture<Void> drained;

    /** @param listener hears every event after {@code counters} */
    public WorldSupervisor(
            PoolPlan plan,
            WorldSettings settings,
            CommunicatorTable communicators,
            WorldLoop loop,
            TaskCounters counters,
            WorldListener listener) {
        this.loop = loop;
        this.counters = counters;
        this.plan = plan;
        planNanos = Math.max(
                PLAN_NANOS, Math.max(plan.jobs().size() * PLAN_NANOS_PER_JOB, plan.size() * PLAN_NANOS_PER_RANK));
        sweepNanos = Math.min(planNanos, settings.ranks().heartbeatNanos() / 2);
        events = counters.andThen(listener);
        scheduler = new Scheduler(events);
        pool = new Pool(
                plan,
                new JobContext(
                        plan.size(),
                        settings,
                        communicators,
                        scheduler,
                        events,
                        notices,
                        loop,
                        new AtomicInteger(),
                        () -> poolChanged = true));
    }

    /** Becomes the world's loop, until the world is closed. Whatever ends it, no caller is left waiting. */
    public void run() {
        try {
            loop.run(this);
        } catch (IOException | RuntimeException | Error e) {
            LOG.error("The world's thread failed", e);
            markClosed("the world's thread failed: " + e);
            pool.sessions().forEach(JobSession::kill);
        }
        try {
            loop.end(this, this::refuseAll);
        } catch (IOException e) {
            LOG.debug("The world's selector did not close cleanly", e);
        } finally {
            plan.source().close();
        }
    }

    public Scheduler scheduler() {
        return scheduler;
    }

    /** Completes the future once the ranks are ready. A broken world tries again without its pause. */
    public void start(CompletableFuture<Void> ready) {
        pool.start(ready);
        poolChanged = true;
    }

    public void announce(String key, List<Integer> members) {
        pool.sessions().stream()
                .filter(session -> !session.isStopping())
                .forEach(session -> session.broadcast(new Frame.Named(key, members)));
    }

    public void open(TaskSource source) {
        sources.add(source);
    }

    public void exhausted(TaskSource source) {
        sources.remove(source);
    }

    /** Cancels the tasks of that name, or for null all, with the scatters that they belong to. Returns how many there were. */
    public int cancel(@Nullable String task) {
        sources.stream()
                .filter(source -> task == null || task.equals(source.task()))
                .forEach(source -> source.cutOff(
                        new WorkCancelledException("the scatter of task " + source.task() + " was cancelled")));
        return scheduler.cancelAll(task);
    }

    /** Pauses, and ends the jobs once their tasks have. The future is cancelled if work is resumed before. */
    public CompletableFuture<Void> drain() {
        scheduler.setPaused(true);
        drained = drained == null ? new CompletableFuture<>() : drained;
        if (closed) {
            drained.completeExceptionally(stopped());
        }
        return drained;
    }

    public void resume() {
        scheduler.setPaused(false);
        if (drained != null) {
            drained.cancel(false);
            drained = null;
        }
    }

    public void relaunch() {
        pool.relaunch();
        poolChanged = true;
    }

    /** Why no task starts, if somebody has asked for that. */
    public Optional<String> hold() {
        if (closed || !scheduler.isPaused()) {
            return Optional.empty();
        }
        return Optional.of(drained == null ? "paused" : drained.isDone() ? "drained" : "draining");
    }

    public List<Activity> activities() {
        return scheduler.activities(clock.now());
    }

    /** Tasks that have lately finished, per second. */
    public double rate() {
        return rate.perSecond(clock.now(), counters.completed() + counters.failed());
    }

    /** Closes once the work is done, or after that long. A later call can only hasten it. */
    public void close(long drainNanos) {
        long endsAt = System.nanoTime() + drainNanos;
        drainEndsAt = draining && drainEndsAt - endsAt < 0 ? drainEndsAt : endsAt;
        draining = true;
    }

    /** Any thread: throws, once, if a rank has reported that delivered results may be wrong. */
    public void requireSoundResults() {
        notices.takeSpoiled().ifPresent(reason -> {
            throw new MpiException("the results cannot be trusted: " + reason);
        });
    }

    /** What work fails with once the world is closed. */
    public WorldUnavailableException stopped() {

        return new WorldUnavailableException("the world has stopped" + (problem == null ? "" : ": " + problem));
    }

    boolean isClosed() {
        return closed && pool.isEmpty();
    }

    long parkNanos() {
        return recallDueSoon ? SHORT_PARK_NANOS : LONG_PARK_NANOS;
    }

    /** Does what is due, and tells whether anything happened. */
    boolean cycle() throws IOException {
        long now = clock.now();
        boolean worked = false;
        for (JobSession session : sessionsToRead(now)) {
            worked |= session.receive(now);
        }
        if (!closed
                && draining
                && (System.nanoTime() - drainEndsAt >= 0 || (counters.unfinished() == 0 && sources.isEmpty()))) {
            markClosed(pool.problem());
        }
        worked |= poolChanged;
        if (closed) {
            refuseAll();
            poolChanged = false;
            pool.stop(now);
        } else if (poolChanged || pool.sessions().isEmpty() || now - plannedAt >= planNanos) {
            poolChanged = false;
            plannedAt = now;
            plan(now);
        }
        recallDueSoon = scheduler.dispatch(now);
        for (JobSession session : loop.readySessions) {
            worked |= session.transmit();
        }
        loop.readySessions.clear();
        return worked;
    }

    /** Of many, only those that are ready, but for a look at all that checks their deadlines. */
    private List<JobSession> sessionsToRead(long now) throws IOException {
        if (!loop.links().hasMany()) {
            pool.sessions().forEach(JobSession::onReady);
        } else if (Math.abs(now - sweptAt) >= sweepNanos) {
            sweptAt = now;
            pool.sessions().forEach(JobSession::onReady);
        } else {
            loop.links().select();
        }
        return List.copyOf(loop.readySessions);
    }

    private void plan(long now) {
        boolean released = drained != null && !drained.isDone() && counters.busyWorkers() == 0 && pool.release();
        pool.advance(now);
        if (drained != null && released) {
            drained.complete(null);
        }
        if (counters.unfinished() == 0) {
            rate.reset();
        }
        rate.sample(now, counters.completed() + counters.failed());
    }

    private void markClosed(@Nullable String why) {
        closed = true;
        problem = why;
        events.closed(why);
    }

    private void refuseAll() {
        MpiException error = stopped();
        scheduler.failAll(error);
        pool.failStart(error);
        if (drained != null) {
            drained.completeExceptionally(error);
        }
        sources.forEach(source -> source.cutOff(error));
        sources.clear();
    }
}
