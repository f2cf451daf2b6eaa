package io.github.camelmpi.world.supervise;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.support.concurrent.PauseAwareClock;
import io.github.camelmpi.wire.frame.Frame;
import io.github.camelmpi.world.launch.Launcher;
import io.github.camelmpi.world.schedule.Scheduler;
import io.github.camelmpi.world.schedule.TaskCounters;
import io.github.camelmpi.world.schedule.WorldListener;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A world's duty cycle: it moves frames between the scheduler and the job, and drains and closes both. Unless it says
 * otherwise, a method is called on the world's loop.
 */
public final class WorldSupervisor {

    private static final Logger LOG = LoggerFactory.getLogger(WorldSupervisor.class);
    private static final long SHORT_PARK_NANOS = 5_000_000;
    private static final long LONG_PARK_NANOS = 50_000_000;

    /** Something that will hand over more tasks, which a draining world waits for. */
    @FunctionalInterface
    public interface TaskSource {
        /** The world takes no more. */
        void cutOff(MpiException reason);
    }

    private final WorldLoop loop;
    private final TaskCounters counters;
    private final Scheduler scheduler;
    private final JobSupervisor job;
    private final PauseAwareClock clock = new PauseAwareClock();
    private final NoticeLog notices = new NoticeLog();
    private final List<CompletableFuture<Void>> awaitingStart = new ArrayList<>();
    private final Set<TaskSource> sources = new HashSet<>();

    private boolean recallDueSoon;
    private boolean draining;
    private long drainEndsAt;
    private boolean closed;

    /** @param listener hears every event after {@code counters} */
    public WorldSupervisor(
            Launcher launcher,
            WorldSettings settings,
            CommunicatorTable communicators,
            WorldLoop loop,
            TaskCounters counters,
            WorldListener listener) {
        this.loop = loop;
        this.counters = counters;
        WorldListener events = counters.andThen(listener);
        scheduler = new Scheduler(events);
        JobContext context = new JobContext(launcher, settings, communicators, scheduler, events, notices, loop);
        job = new JobSupervisor(context, counters, this::onBroken);
    }

    /** Becomes the world's loop, until the world is closed. Whatever ends it, no caller is left waiting. */
    public void run() {
        try {
            loop.run(this);
        } catch (IOException | RuntimeException | Error e) {
            LOG.error("The world's thread failed", e);
            job.abort("the world's thread failed: " + e);
        }
        try {
            loop.end(this, this::refuseAll);
        } catch (IOException e) {
            LOG.debug("The world's selector did not close cleanly", e);
        }
    }

    public Scheduler scheduler() {
        return scheduler;
    }

    /** Completes the future once the ranks are ready. A broken world tries again without its pause. */
    public void start(CompletableFuture<Void> ready) {
        awaitingStart.add(ready);
        job.endPause();
    }

    public void announce(String key, List<Integer> members) {
        job.broadcast(new Frame.Named(key, members));
    }

    public void open(TaskSource source) {
        sources.add(source);
    }

    public void exhausted(TaskSource source) {
        sources.remove(source);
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
        String problem = job.problem();
        return new WorldUnavailableException("the world has stopped" + (problem == null ? "" : ": " + problem));
    }

    boolean isClosed() {
        return closed && job.hasNoRanks();
    }

    long parkNanos() {
        return recallDueSoon ? SHORT_PARK_NANOS : LONG_PARK_NANOS;
    }

    /** Does what is due, and tells whether anything happened. */
    boolean cycle() {
        long now = clock.now();
        boolean worked = job.receive(now);
        recallDueSoon = scheduler.dispatch(now);
        worked |= job.transmit();
        closed |=
                draining && (System.nanoTime() - drainEndsAt >= 0 || (counters.unfinished() == 0 && sources.isEmpty()));
        if (closed) {
            refuseAll();
            return job.close() || worked;
        }
        worked |= job.advance(isWanted(), now);
        if (job.isRunning() && !awaitingStart.isEmpty()) {
            awaitingStart.forEach(ready -> ready.complete(null));
            awaitingStart.clear();
        }
        if (job.isBroken() && isWanted()) {
            failWaiting(new WorldUnavailableException(String.valueOf(job.problem())));
        }
        return worked;
    }

    private boolean isWanted() {
        return counters.unfinished() > 0 || !awaitingStart.isEmpty();
    }

    private void onBroken(String problem) {
        if (!isWanted()) {
            LOG.error("The world takes no work for now: {}", problem);
        }
        failWaiting(new WorldUnavailableException(problem));
    }

    private void failWaiting(MpiException error) {
        scheduler.failAll(error);
        awaitingStart.forEach(ready -> ready.completeExceptionally(error));
        awaitingStart.clear();
    }

    private void refuseAll() {
        MpiException error = stopped();
        failWaiting(error);
        sources.forEach(source -> source.cutOff(error));
        sources.clear();
    }
}
