package io.github.camelmpi.world.supervise;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.support.Durations;
import io.github.camelmpi.wire.frame.Frame;
import io.github.camelmpi.wire.frame.RankRange;
import io.github.camelmpi.wire.frame.RankSettings;
import io.github.camelmpi.world.launch.Job;
import io.github.camelmpi.world.launch.Launcher;
import io.github.camelmpi.world.schedule.Blame;
import io.github.camelmpi.world.schedule.JobEnd;
import io.github.camelmpi.world.schedule.JobWorkers;
import io.github.camelmpi.world.schedule.Quarantine;
import io.github.camelmpi.world.schedule.Scheduler;
import io.github.camelmpi.world.schedule.WorkerId;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The host's side of the protocol with the ranks of one launch, from welcome to stop. It adds them to the scheduler when
 * all are ready, watches their heartbeats, and says how they ended.
 */
final class JobSession implements JobConnection.Listener {

    private static final Logger LOG = LoggerFactory.getLogger(JobSession.class);
    private static final long WATCH_NANOS = 20_000_000;

    /** How long the close hooks and MPI's finalisation may take. */
    private static final long STOP_NANOS = 30_000_000_000L;

    private final int job;
    private final RankRange ranks;
    private final @Nullable Quarantine quarantine;
    private final JobContext context;
    private final Scheduler scheduler;
    private final RankSettings settings;
    private final BiConsumer<JobSession, JobEnd> whenEnded;
    private final JobConnection connection;
    private final RankRoster roster;
    private @Nullable JobWorkers workers;
    private long launchedAt;
    private long now;
    private long watchedAt;
    private long heartbeatAt;
    private long readyAt;
    private long stopAt;
    private boolean stopping;
    private boolean listedAsReady;

    /**
     * @param quarantine if the job is for that alone
     * @param whenEnded is called once, also after an orderly stop
     */
    JobSession(
            Launcher launcher,
            RankRange ranks,
            @Nullable Quarantine quarantine,
            JobContext context,
            long now,
            BiConsumer<JobSession, JobEnd> whenEnded) {
        this.ranks = ranks;
        this.quarantine = quarantine;
        this.context = context;
        this.now = now;
        this.whenEnded = whenEnded;
        job = context.launches().incrementAndGet();
        launchedAt = now;
        watchedAt = now;
        scheduler = context.scheduler();
        settings = context.settings().ranks();
        roster = new RankRoster(ranks);
        connection = new JobConnection(job, launcher, ranks, settings.maxPayloadBytes(), context.loop(), this);
    }

    /** @param restart whether it replaces a job that died */
    void launch(boolean restart) {
        context.events().jobLaunching(job, restart);
        connection.start();
    }

    @Nullable
    Quarantine quarantine() {
        return quarantine;
    }

    /** Its workers, once all are ready. */
    Optional<JobWorkers> workers() {
        return Optional.ofNullable(workers);
    }

    /** The machines of the ranks that have reported. */
    List<String> machines() {
        return roster.ranks().stream().map(Frame.Ready::host).distinct().toList();
    }

    boolean isLagging() {
        return connection.isLagging();
    }

    /** Hands its tasks back to the scheduler, after it has ended. */
    Blame leave(JobEnd end) {
        if (quarantine != null && workers == null) {
            scheduler.lift(quarantine);
        }
        return scheduler.removeJob(job, end);
    }

    boolean becameReady() {
        return roster.isComplete();
    }

    boolean isStopping() {
        return stopping;
    }

    long ranNanos() {
        return becameReady() ? now - readyAt : 0;
    }

    /** Takes the frames that have come, and checks the deadlines. Tells whether any bytes came. */
    boolean receive(long time) {
        now = time;
        boolean received = connection.read();
        if (received) {
            roster.heard(0, now);
        }
        if (now - watchedAt >= WATCH_NANOS) {
            watch();
            watchedAt = now;
        }
        if (workers != null && !connection.isLinked()) {
            // The launcher may take seconds to say who died. Tasks that were sent meanwhile would become suspects.
            workers.drain();
        }
        return received;
    }

    @Override
    public void onReady() {
        if (!listedAsReady) {
            listedAsReady = true;
            context.loop().readySessions.add(this);
        }
    }

    boolean transmit() {
        listedAsReady = false;
        return connection.flush();
    }

    /** Ends the ranks in good order if they are ready, else by force. Results that they still send are dropped. */
    void stop() {
        if (!stopping) {
            stopping = true;
            stopAt = now;
            leave(new JobEnd.Deliberate("the ranks were stopped"));
            if (becameReady() && connection.isLinked()) {
                connection.expectEnd();
                broadcast(new Frame.Stop());
            } else {
                connection.kill(null);
            }
        }
    }

    void kill() {
        stopping = true;
        connection.kill(null);
    }

    void broadcast(Frame frame) {
        for (int rank = 0; rank < ranks.size(); rank++) {
            connection.send(rank, frame);
        }
    }

    @Override
    public void onConnected() {
        broadcast(new Frame.Welcome(settings, ranks.first(), context.size()));
        context.communicators().forEach(ranks, (key, members) -> broadcast(new Frame.Named(key, members)));
    }

    @Override
    public void onFrame(int rank, Frame frame) {
        roster.heard(rank, now);
        WorkerId worker = new WorkerId(job, ranks.first() + rank);
        if (frame instanceof Frame.Notice notice) {
            context.notices().add(notice);
        } else if (stopping) {
            if (frame instanceof Frame.Stuck || frame instanceof Frame.NotReady) {
                connection.kill(null);
            }
        } else if (frame instanceof Frame.Results results) {
            scheduler.onResults(worker, results.results(), now);
        } else if (frame instanceof Frame.Returned returned) {
            scheduler.onReturned(worker, returned.ids(), now);
        } else if (frame instanceof Frame.Progress progress) {
            scheduler.onProgress(worker, progress);
        } else if (frame instanceof Frame.Report report) {
            scheduler.onReport(worker, report);
        } else if (frame instanceof Frame.Named named) {
            onNamed(named);
        } else if (frame instanceof Frame.Stuck stuck) {
            String task = scheduler.onStuck(worker, stuck.id());
            connection.kill(new JobEnd.Deliberate("task " + task + " on " + roster.describe(rank) + " would not stop"));
        } else if (frame instanceof Frame.Ready ready) {
            onRankReady(rank, ready);
        } else if (frame instanceof Frame.NotReady failure) {
            connection.kill(died(rank, "failed: " + failure.reason()));
        } else if (!(frame instanceof Frame.Heartbeat)) {
            throw new IllegalStateException(
                    "the host cannot take frame=" + frame.getClass().getSimpleName());
        }
    }

    @Override
    public void onEnded(Job.Exit exit, @Nullable JobEnd cause) {
        whenEnded.accept(this, explain(exit, cause));
        context.changed().run();
    }

    private JobEnd explain(Job.Exit exit, @Nullable JobEnd cause) {
        String output = exit.output().isBlank() ? "" : "\n" + exit.output().strip();
        int named = exit.firstDead().orElse(-1);
        if (cause instanceof JobEnd.Unexplained) {
            return new JobEnd.Unexplained(cause.reason() + output);
        } else if (cause != null) {
            return cause;
        } else if (named >= 0 && named < ranks.size()) {
            return died(named, "died" + output);
        } else if (exit.status() < 0 && !output.isEmpty()) {
            return new JobEnd.Unexplained(output.strip());
        }
        return new JobEnd.Unexplained("the launcher ended with status " + exit.status() + output);
    }

    private JobEnd died(int rank, String how) {
        return new JobEnd.RankDied(ranks.first() + rank, roster.describe(rank) + " " + how);
    }

    private void onRankReady(int rank, Frame.Ready ready) {
        if (ready.size() != ranks.size()) {
            connection.kill(
                    new JobEnd.Unexplained("the launcher was asked for " + ranks.size() + " ranks, but MPI sees "
                            + ready.size() + "; do the launcher and the MPI library belong together?"));
        } else if (!becameReady()) {
            roster.enter(rank, ready, now);
            if (becameReady()) {
                readyAt = now;
                workers = scheduler.addJob(
                        job,
                        ranks.first(),
                        roster.ranks(),
                        quarantine,
                        (to, frame) -> connection.send(to - ranks.first(), frame));
                context.changed().run();
            }
        }
    }

    private void onNamed(Frame.Named named) {
        try {
            if (context.communicators().addCreated(named.key(), named.members(), ranks)) {
                broadcast(named);
            }
        } catch (InvalidInputException e) {
            LOG.warn("Two groups created one key at once, and endpoints will use the first: {}", e.getMessage());
        }
    }

    private void watch() {
        connection.watch();
        if (now - heartbeatAt >= settings.heartbeatNanos()) {
            heartbeatAt = now;
            connection.send(0, new Frame.Heartbeat());
        }
        if (stopping) {
            if (now - stopAt > STOP_NANOS) {
                connection.kill(null);
            }
        } else if (connection.isLagging()) {
            launchedAt += now - watchedAt;
            roster.heardAll(now);
        } else if (!becameReady()) {
            long timeout = context.settings().launchTimeoutNanos();
            if (now - launchedAt > timeout) {
                String what = connection.isLinked()
                        ? "ranks " + roster.missing() + " were not ready"
                        : "rank " + ranks.first() + " did not connect";
                connection.kill(new JobEnd.Unexplained(
                        what + " within " + Durations.exactSeconds(timeout) + " (launchTimeout)"));
            }
        } else if (connection.isLinked()) {
            long timeout = settings.heartbeatTimeoutNanos();
            roster.silent(now, timeout)
                    .ifPresent(rank ->
                            connection.kill(died(rank, "stopped responding for " + Durations.exactSeconds(timeout))));
        }
    }
}
