package io.github.camelmpi.world.supervise;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.support.concurrent.PauseAwareClock;
import io.github.camelmpi.wire.frame.Frame;
import io.github.camelmpi.world.WorldStatus;
import io.github.camelmpi.world.launch.Job;
import io.github.camelmpi.world.launch.Launcher;
import io.github.camelmpi.world.schedule.Death;
import io.github.camelmpi.world.schedule.Outlet;
import io.github.camelmpi.world.schedule.Scheduler;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The conversation with the ranks of one launch, from welcome to stop, and the verdict on how they ended. */
final class Ranks implements Generation.Listener, Outlet {

    private static final Logger LOG = LoggerFactory.getLogger(Ranks.class);
    private static final long WATCH_NANOS = 20_000_000;

    /** How long the close hooks and MPI's finalisation may take. */
    private static final long STOP_NANOS = 30_000_000_000L;

    private final int size;
    private final WorldSettings settings;
    private final CommunicatorTable communicators;
    private final Scheduler scheduler;
    private final NoticeLog notices;
    private final Consumer<Death> whenEnded;
    private final Generation generation;
    private final Roll roll;
    private final PauseAwareClock clock = new PauseAwareClock();
    private long now;
    private long watchedAt;
    private long beatAt;
    private long readyAt;
    private long stopAt;
    private boolean stopping;

    /** {@code whenEnded} is called once, also after an orderly stop. */
    Ranks(
            int number,
            Launcher launcher,
            WorldSettings settings,
            CommunicatorTable communicators,
            Scheduler scheduler,
            NoticeLog notices,
            WorldLoop loop,
            Consumer<Death> whenEnded) {
        this.settings = settings;
        this.communicators = communicators;
        this.scheduler = scheduler;
        this.notices = notices;
        this.whenEnded = whenEnded;
        size = launcher.size();
        roll = new Roll(size);
        generation = new Generation(number, launcher, settings.ranks().maxPayloadBytes(), loop, this);
    }

    void launch() {
        generation.start();
    }

    boolean becameReady() {
        return roll.isComplete();
    }

    boolean isStopping() {
        return stopping;
    }

    long ranNanos() {
        return becameReady() ? now - readyAt : 0;
    }

    List<WorldStatus.Rank> describe() {
        return roll.ranks();
    }

    /** Takes frames, hands out work and keeps watch. Tells whether any bytes moved. */
    boolean cycle() {
        now = clock.now();
        boolean moved = generation.read();
        if (moved) {
            roll.heard(0, now);
        }
        if (becameReady() && !stopping && generation.isLinked()) {
            scheduler.dispatch(now);
        }
        if (now - watchedAt >= WATCH_NANOS) {
            watchedAt = now;
            watch();
        }
        boolean wrote = generation.flush();
        return moved || wrote;
    }

    /** Ends the ranks in good order if they are ready, else by force. Results that they still send are dropped. */
    void stop() {
        if (!stopping) {
            stopping = true;
            stopAt = now;
            if (becameReady() && generation.isLinked()) {
                generation.expectEnd();
                broadcast(new Frame.Stop());
            } else {
                generation.kill(null);
            }
        }
    }

    void kill() {
        stopping = true;
        generation.kill(null);
    }

    void broadcast(Frame frame) {
        for (int rank = 0; rank < size; rank++) {
            generation.send(rank, frame);
        }
    }

    @Override
    public void send(int rank, Frame frame) {
        generation.send(rank, frame);
    }

    @Override
    public String host(int rank) {
        return roll.host(rank);
    }

    @Override
    public void onConnected() {
        broadcast(new Frame.Welcome(settings.ranks()));
        communicators.forEach((key, members) -> broadcast(new Frame.Named(key, members)));
    }

    @Override
    public void onFrame(int rank, Frame frame) {
        roll.heard(rank, now);
        if (frame instanceof Frame.Notice notice) {
            notices.add(notice);
        } else if (stopping) {
            if (frame instanceof Frame.Stuck || frame instanceof Frame.NotReady) {
                generation.kill(null);
            }
        } else if (frame instanceof Frame.Results results) {
            scheduler.onResults(rank, results.results(), now);
        } else if (frame instanceof Frame.Returned returned) {
            scheduler.onReturned(rank, returned.ids(), now);
        } else if (frame instanceof Frame.Progress progress) {
            onProgress(rank, progress);
        } else if (frame instanceof Frame.Named named) {
            onNamed(named);
        } else if (frame instanceof Frame.Stuck stuck) {
            String task = scheduler.onStuck(rank, stuck.id());
            generation.kill(new Death.Recycled("task " + task + " on " + roll.describe(rank) + " would not stop"));
        } else if (frame instanceof Frame.Ready ready) {
            onReady(rank, ready);
        } else if (frame instanceof Frame.NotReady failure) {
            generation.kill(new Death.OfRank(rank, roll.describe(rank) + " failed: " + failure.reason()));
        } else if (!(frame instanceof Frame.Heartbeat)) {
            throw new IllegalStateException(
                    "the host cannot take frame=" + frame.getClass().getSimpleName());
        }
    }

    @Override
    public void onEnded(Job.Exit exit, @Nullable Death verdict) {
        String words = exit.words().isBlank() ? "" : "\n" + exit.words().strip();
        int named = exit.firstDead().orElse(-1);
        if (verdict instanceof Death.Unexplained unexplained) {
            whenEnded.accept(new Death.Unexplained(unexplained.reason() + words));
        } else if (verdict != null) {
            whenEnded.accept(verdict);
        } else if (named >= 0 && named < size) {
            whenEnded.accept(new Death.OfRank(named, roll.describe(named) + " died" + words));
        } else if (exit.status() < 0 && !words.isEmpty()) {
            whenEnded.accept(new Death.Unexplained(words.strip()));
        } else {
            whenEnded.accept(new Death.Unexplained("the launcher ended with status " + exit.status() + words));
        }
    }

    private void onReady(int rank, Frame.Ready ready) {
        if (ready.size() != size) {
            generation.kill(new Death.Unexplained("the launcher was asked for " + size + " ranks, but MPI sees "
                    + ready.size() + "; do the launcher and the MPI library belong together?"));
        } else {
            roll.enter(rank, ready, now);
            readyAt = now;
        }
    }

    private void onProgress(int rank, Frame.Progress progress) {
        try {
            scheduler
                    .progressListener(rank, progress.id())
                    .ifPresent(listener -> listener.progressed(rank, progress.done(), progress.total()));
        } catch (RuntimeException e) {
            LOG.warn("A progress listener failed", e);
        }
    }

    private void onNamed(Frame.Named named) {
        try {
            if (communicators.add(named.key(), named.members())) {
                broadcast(named);
            }
        } catch (InvalidInputException e) {
            LOG.warn("Two groups created one key at once, and endpoints will use the first: {}", e.getMessage());
        }
    }

    private void watch() {
        generation.watch();
        if (now - beatAt >= settings.ranks().heartbeatNanos()) {
            beatAt = now;
            generation.send(0, new Frame.Heartbeat());
        }
        long heartbeatTimeout = settings.ranks().heartbeatTimeoutNanos();
        if (stopping) {
            if (now - stopAt > STOP_NANOS) {
                generation.kill(null);
            }
        } else if (!becameReady()) {
            if (now > settings.launchTimeoutNanos()) {
                generation.kill(new Death.Unexplained((generation.isLinked()
                                ? "ranks " + roll.missing() + " were not ready"
                                : "rank 0 did not connect")
                        + " within " + seconds(settings.launchTimeoutNanos()) + " (launchTimeout)"));
            }
        } else if (generation.isLinked()) {
            roll.silent(now, heartbeatTimeout)
                    .ifPresent(rank -> generation.kill(new Death.OfRank(
                            rank, roll.describe(rank) + " stopped responding for " + seconds(heartbeatTimeout))));
        }
    }

    private static String seconds(long nanos) {
        return BigDecimal.valueOf(nanos, 9).stripTrailingZeros().toPlainString() + " s";
    }
}
