package io.github.camelmpi.world.supervise;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.wire.frame.Frame;
import io.github.camelmpi.world.WorldStatus;
import io.github.camelmpi.world.WorldStatus.State;
import io.github.camelmpi.world.launch.Launcher;
import io.github.camelmpi.world.schedule.Death;
import io.github.camelmpi.world.schedule.Outlet;
import io.github.camelmpi.world.schedule.Scheduler;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A world's life: launch, relaunch, rest, breakdown and close. Unless it says otherwise, a method is called on the world's loop. */
public final class Supervisor implements Outlet {

    private static final Logger LOG = LoggerFactory.getLogger(Supervisor.class);

    /** How long a broken world fails work at once, before work may try a launch again. */
    private static final long BROKEN_NANOS = 10_000_000_000L;

    private static final long WATCHFUL_NANOS = 5_000_000;
    private static final long RESTFUL_NANOS = 50_000_000;

    /** Something that will hand over more tickets, which a draining world waits for. */
    @FunctionalInterface
    public interface Feed {
        /** The world takes no more. */
        void cutOff(MpiException reason);
    }

    private final Launcher launcher;
    private final WorldSettings settings;
    private final CommunicatorTable communicators;
    private final WorldLoop loop;
    private final Scheduler scheduler;
    private final RestartPolicy restartPolicy;
    private final List<CompletableFuture<Void>> awaitingStart = new ArrayList<>();
    private final NoticeLog notices = new NoticeLog();
    private final Set<Feed> feeds = new HashSet<>();

    private State state = State.IDLE;
    private @Nullable Ranks ranks;
    private @Nullable String problem;
    /** How the ranks last died, which the failed launches after it would otherwise hide. */
    private String lastDeath = "";

    private int launches;
    private int restarts;
    private long completedAtLaunch;
    /** When the state's wait is over: the relaunch delay, the broken pause or the idle timeout. */
    private long dueAt;

    private long settledAtLastLook;
    private boolean draining;
    private long drainEndsAt;

    public Supervisor(Launcher launcher, WorldSettings settings, CommunicatorTable communicators, WorldLoop loop) {
        this.launcher = launcher;
        this.settings = settings;
        this.communicators = communicators;
        this.loop = loop;
        scheduler = new Scheduler(launcher.size(), this);
        restartPolicy = new RestartPolicy(settings.maxRestarts());
    }

    /** Becomes the world's loop, until the world is closed. Whatever ends it, no caller is left waiting. */
    public void run() {
        try {
            loop.run(this);
        } catch (IOException | RuntimeException | Error e) {
            LOG.error("The world's thread failed", e);
            problem = "the world's thread failed: " + e;
            if (ranks != null) {
                ranks.kill();
            }
        }
        state = State.CLOSED;
        try {
            loop.end(this, () -> refuseAll(stopped()));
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
        if (state == State.BROKEN) {
            dueAt = System.nanoTime();
        }
    }

    public void announce(String key, List<Integer> members) {
        if (ranks != null && !ranks.isStopping()) {
            ranks.broadcast(new Frame.Named(key, members));
        }
    }

    public void open(Feed feed) {
        feeds.add(feed);
    }

    public void exhausted(Feed feed) {
        feeds.remove(feed);
    }

    /** Closes once the work is done, or after that long. A later call can only hasten it. */
    public void close(long drainNanos) {
        long endsAt = System.nanoTime() + drainNanos;
        drainEndsAt = draining && drainEndsAt - endsAt < 0 ? drainEndsAt : endsAt;
        draining = true;
    }

    public WorldStatus status() {
        return new WorldStatus(
                state,
                state == State.RUNNING && ranks != null ? ranks.describe() : List.of(),
                scheduler.queued(),
                scheduler.busyRanks(),
                scheduler.completed(),
                scheduler.failed(),
                restarts,
                problem);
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

    @Override
    public void send(int rank, Frame frame) {
        if (ranks != null) {
            ranks.send(rank, frame);
        }
    }

    @Override
    public String host(int rank) {
        return ranks == null ? "" : ranks.host(rank);
    }

    boolean isClosed() {
        return state == State.CLOSED && ranks == null;
    }

    long patienceNanos() {
        return scheduler.needsWatching() ? WATCHFUL_NANOS : RESTFUL_NANOS;
    }

    /** Does what is due, and tells whether anything happened. */
    boolean cycle() {
        boolean moved = ranks != null && ranks.cycle();
        State before = state;
        long now = System.nanoTime();
        boolean wanted = scheduler.unfinished() > 0 || !awaitingStart.isEmpty();
        if (draining && (now - drainEndsAt >= 0 || (scheduler.unfinished() == 0 && feeds.isEmpty()))) {
            state = State.CLOSED;
        }
        switch (state) {
            case IDLE -> {
                if (wanted && ranks == null) {
                    launch(State.LAUNCHING);
                }
            }
            case LAUNCHING, RELAUNCHING -> awaitRanks(now);
            case RUNNING -> keepRunning(now, wanted);
            case BROKEN -> {
                if (wanted) {
                    refuseOrRetry(now);
                }
            }
            case CLOSED -> {
                refuseAll(stopped());
                if (ranks != null) {
                    ranks.stop();
                }
            }
        }
        return moved || state != before;
    }

    private void launch(State as) {
        state = as;
        completedAtLaunch = scheduler.completed();
        ranks = new Ranks(++launches, launcher, settings, communicators, scheduler, notices, loop, this::onEnded);
        ranks.launch();
    }

    private void awaitRanks(long now) {
        if (ranks == null) {
            if (now - dueAt >= 0) {
                restarts++;
                launch(State.RELAUNCHING);
            }
        } else if (ranks.becameReady()) {
            LOG.info("{} {} ready", launcher.size(), launcher.size() == 1 ? "rank is" : "ranks are");
            state = State.RUNNING;
            problem = null;
            dueAt = now + settings.idleTimeoutNanos();
        }
    }

    private void keepRunning(long now, boolean wanted) {
        if (!awaitingStart.isEmpty()) {
            awaitingStart.forEach(ready -> ready.complete(null));
            awaitingStart.clear();
        }
        if (settings.idleTimeoutNanos() == 0 || !launcher.canRelaunch()) {
            return;
        }
        long settled = scheduler.completed() + scheduler.failed();
        if (wanted || settled != settledAtLastLook) {
            settledAtLastLook = settled;
            dueAt = now + settings.idleTimeoutNanos();
        } else if (now - dueAt >= 0 && ranks != null) {
            LOG.info("The world is idle, and ends its ranks until the next task");
            state = State.IDLE;
            ranks.stop();
        }
    }

    private void refuseOrRetry(long now) {
        if (now - dueAt >= 0 && launcher.canRelaunch()) {
            restartPolicy.reset();
            launch(State.LAUNCHING);
        } else {
            failWaiting(new WorldUnavailableException(String.valueOf(problem)));
        }
    }

    private void onEnded(Death death) {
        Ranks ended = ranks;
        if (ended != null && !ended.isStopping()) {
            if (state == State.LAUNCHING && !ended.becameReady()) {
                breakDown("the ranks could not be launched: " + death.reason());
            } else {
                recover(ended, death);
            }
        }
        ranks = null;
    }

    private void recover(Ranks ended, Death death) {
        boolean finishedWork = scheduler.completed() > completedAtLaunch;
        boolean tasksToBlame = ended.becameReady() && scheduler.onDeath(death);
        OptionalLong delay = restartPolicy.afterDeath(tasksToBlame, finishedWork, ended.ranNanos());
        String headline = death.reason().lines().findFirst().orElse("");
        if (ended.becameReady()) {
            lastDeath = headline;
        }
        if (!launcher.canRelaunch()) {
            breakDown("the ranks are gone, and this launcher cannot start them again: " + death.reason());
        } else if (delay.isEmpty()) {
            breakDown("the world is broken, having used its " + settings.maxRestarts() + " restarts (maxRestarts): "
                    + (ended.becameReady() ? "" : lastDeath + ", and then ") + death.reason());
        } else {
            LOG.warn("Launching the ranks again: {}", headline);
            state = State.RELAUNCHING;
            problem = death.reason();
            dueAt = System.nanoTime() + delay.getAsLong();
        }
    }

    private void breakDown(String why) {
        if (scheduler.unfinished() == 0 && awaitingStart.isEmpty()) {
            LOG.error("The world takes no work for now: {}", why);
        }
        state = State.BROKEN;
        problem = why;
        dueAt = System.nanoTime() + BROKEN_NANOS;
        failWaiting(new WorldUnavailableException(why));
    }

    private void failWaiting(MpiException error) {
        scheduler.failAll(error);
        awaitingStart.forEach(ready -> ready.completeExceptionally(error));
        awaitingStart.clear();
    }

    private void refuseAll(MpiException error) {
        failWaiting(error);
        feeds.forEach(feed -> feed.cutOff(error));
        feeds.clear();
    }
}
