package io.github.camelmpi.world.supervise;

import io.github.camelmpi.support.concurrent.Daemons;
import io.github.camelmpi.wire.frame.Frame;
import io.github.camelmpi.wire.frame.Packet;
import io.github.camelmpi.wire.frame.RankRange;
import io.github.camelmpi.wire.link.Connection;
import io.github.camelmpi.wire.link.LinkListener;
import io.github.camelmpi.wire.link.Secret;
import io.github.camelmpi.world.launch.Job;
import io.github.camelmpi.world.launch.LaunchDirectory;
import io.github.camelmpi.world.launch.Launcher;
import io.github.camelmpi.world.schedule.JobEnd;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The processes of one job and the link to them. A thread of its own does what blocks, from making the job's folder to
 * removing it; everything else happens on the world's loop.
 */
final class JobConnection {

    private static final Logger LOG = LoggerFactory.getLogger(JobConnection.class);

    /** After the link closes, how long the launcher has to end by itself and say which rank died. */
    private static final long LAUNCHER_GRACE_NANOS = 3_000_000_000L;

    /** How long a killed job is waited for; a process stuck in the kernel cannot be ended. */
    private static final long KILL_NANOS = 20_000_000_000L;

    /** Hears of the job on the world's loop. */
    interface Listener extends Connection.Owner {
        void onConnected();

        void onFrame(int rank, Frame frame);

        /** Called once, last; {@code cause} is what {@link #kill} was given. */
        void onEnded(Job.Exit exit, @Nullable JobEnd cause);
    }

    private final int number;
    private final Launcher launcher;
    private final RankRange ranks;
    private final long maxPayloadBytes;
    private final WorldLoop loop;
    private final Listener listener;
    private final CompletableFuture<Job> job = new CompletableFuture<>();
    private final Consumer<Packet> packets = this::accept;
    private @Nullable Connection link;
    private @Nullable JobEnd cause;
    private boolean linkLost;
    private boolean endExpected;
    private boolean killed;
    private boolean ended;
    private long since;

    JobConnection(
            int number, Launcher launcher, RankRange ranks, long maxPayloadBytes, WorldLoop loop, Listener listener) {
        this.number = number;
        this.launcher = launcher;
        this.ranks = ranks;
        this.maxPayloadBytes = maxPayloadBytes;
        this.loop = loop;
        this.listener = listener;
    }

    void start() {
        Daemons.start("camel-mpi-launch-" + number, this::runJob);
    }

    boolean isLinked() {
        return link != null;
    }

    boolean isLagging() {
        return job.isDone() && job.join().isLagging();
    }

    /** @param rank counted within the job, as the listener's is */
    void send(int rank, Frame frame) {
        if (link != null) {
            link.send(Packet.of(number, rank, frame));
            listener.onReady();
        }
    }

    /** Passes on the frames that have arrived, and tells whether any byte had. */
    boolean read() {
        try {
            return link != null && link.read(packets);
        } catch (IOException e) {
            loseLink();
        } catch (RuntimeException | OutOfMemoryError e) {
            kill(new JobEnd.Unexplained("the host could not take what the ranks sent: " + e));
        }
        return false;
    }

    boolean flush() {
        try {
            return link != null && !link.isFlushed() && link.flush();
        } catch (IOException e) {
            // The next read takes the last results, then finds the link closed.
            return false;
        }
    }

    /** From now on a closed link is part of an orderly stop, and no reason to kill the job. */
    void expectEnd() {
        endExpected = true;
    }

    /** Ends the job. The first cause stands. */
    void kill(@Nullable JobEnd cause) {
        if (!killed) {
            killed = true;
            this.cause = cause;
            if (cause != null && !launcher.canRelaunch()) {
                // The host is part of this job, and may be ended before any task can fail with the reason.
                LOG.error("Ending the job: {}", cause.reason());
            }
            closeLink();
            since = System.nanoTime();
            job.thenAccept(Job::kill);
        }
    }

    void watch() {
        if (isLagging()) {
            since = System.nanoTime();
        } else if (killed && System.nanoTime() - since > KILL_NANOS) {
            end(Job.Exit.failed("the launcher did not end when it was killed"));
        } else if (linkLost && !endExpected && System.nanoTime() - since > LAUNCHER_GRACE_NANOS) {
            kill(null);
        }
    }

    private void runJob() {
        Job.Exit exit;
        try (LaunchDirectory directory = LaunchDirectory.create()) {
            exit = launch(directory).exit().join();
        } catch (IOException | RuntimeException | Error e) {
            job.thenAccept(Job::kill);
            LOG.debug("The launch failed", e);
            exit = Job.Exit.failed(e);
        }
        Job.Exit result = exit;
        loop.execute(() -> end(result));
    }

    /** Nothing listens any more once rank 0 is in. */
    private Job launch(LaunchDirectory directory) throws IOException {
        Secret secret = Secret.random();
        try (LinkListener acceptor = LinkListener.forJob(launcher.mayBeRemote(), directory.path(), secret)) {
            Job started = launcher.launch(ranks, directory.path(), acceptor.variables());
            job.complete(started);
            SocketChannel channel = acceptor.admit(started.exit()::isDone);
            if (channel != null && !loop.execute(() -> connect(channel))) {
                channel.close();
            }
            return started;
        }
    }

    private void connect(SocketChannel channel) {
        try {
            if (killed) {
                channel.close();
            } else {
                link = new Connection(channel, loop.links(), maxPayloadBytes, listener);
                listener.onConnected();
            }
        } catch (IOException e) {
            kill(new JobEnd.Unexplained("the link failed: " + e));
        }
    }

    private void accept(Packet packet) {
        if (packet.job() != number || packet.rank() < 0 || packet.rank() >= ranks.size()) {
            throw new IllegalStateException("a frame from job=" + packet.job() + " rank=" + packet.rank());
        }
        if (!killed) {
            listener.onFrame(packet.rank(), packet.frame());
        }
    }

    private void end(Job.Exit exit) {
        if (!ended) {
            ended = true;
            while (read()) {
                LOG.trace("Took what the ranks sent before they ended");
            }
            closeLink();
            listener.onEnded(exit, cause);
        }
    }

    private void loseLink() {
        closeLink();
        if (!killed) {
            linkLost = true;
            since = System.nanoTime();
        }
    }

    private void closeLink() {
        Connection open = link;
        link = null;
        if (open != null) {
            try {
                open.close();
                // A channel's socket closes only when its selector next looks.
                loop.selector().selectNow(key -> {});
            } catch (IOException e) {
                LOG.debug("The link did not close cleanly", e);
            }
        }
    }
}
