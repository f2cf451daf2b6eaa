package io.github.camelmpi.world.remote;

import io.github.camelmpi.wire.frame.RankRange;
import io.github.camelmpi.world.launch.Job;
import io.github.camelmpi.world.launch.Launcher;
import io.github.camelmpi.world.remote.protocol.AgentMessage;
import io.github.camelmpi.world.remote.protocol.LinkTunnel;
import io.github.camelmpi.world.remote.protocol.PilotMessage;
import io.github.camelmpi.world.remote.protocol.ResumableChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The host's end of the channel to one pilot, and the launcher whose jobs that pilot runs. */
final class PilotConnection implements ClusterConnection.Peer, Launcher {

    /** What the owner may have to act on. */
    sealed interface Event {}

    record Attached() implements Event {}

    record Lost(Loss loss, String reason) implements Event {}

    enum Loss {
        /** The agent has no connection to the pilot, which may live all the same. */
        DISCONNECTED,
        SILENT,
        SCRIPT_ENDED
    }

    record Signalled() implements Event {}

    record Unreachable(String reason) implements Event {}

    /** From the owner to its own thread. */
    record Released() implements Event {}

    /** A second passes between two pings. */
    private static final int MOST_SILENT_PINGS = 30;

    final BlockingQueue<Event> events = new LinkedBlockingQueue<>();

    private final int number;
    private final RankRange room;
    private final ClusterConnection cluster;
    private final long heartbeatNanos;
    private final ResumableChannel channel = new ResumableChannel();
    private final Map<Integer, RemoteJob> jobs = new ConcurrentHashMap<>();
    private final AtomicInteger launches = new AtomicInteger();
    private final AtomicInteger silentPings = new AtomicInteger();

    private boolean attachRequested;
    private volatile boolean attached;
    private volatile long heardAt = System.nanoTime();
    private volatile long congestedAt = System.nanoTime() - Duration.ofDays(1).toNanos();
    private long keptAliveAt;
    private volatile @Nullable String ended;

    /** @param room the ranks that the pilot's machines are for */
    PilotConnection(int number, RankRange room, ClusterConnection cluster) {
        this.number = number;
        this.room = room;
        this.cluster = cluster;
        heartbeatNanos = keepAliveInterval(cluster.settings()).toNanos();
    }

    /** How often each end shows that it is alive. */
    static Duration keepAliveInterval(RemoteSettings settings) {
        return Duration.ofNanos(Math.max(settings.heartbeatNanos(), 50_000_000));
    }

    @Override
    public int size() {
        return room.size();
    }

    @Override
    public Job launch(RankRange ranks, Path directory, Map<String, String> environment) {
        cluster.removeAfterKill(directory);
        int launch = launches.incrementAndGet();
        RemoteJob job = new RemoteJob(launch, environment, channel::send, this::isLagging);
        jobs.put(launch, job);
        job.exit().thenRun(() -> jobs.remove(launch));
        channel.send(new PilotMessage.Launch(launch, cluster.settings().launch(), room.first(), ranks));
        Optional.ofNullable(ended).ifPresent(job::abandon);
        return job;
    }

    /** Has the agent connect to the pilot, unless it is doing so. */
    synchronized void attach() {
        if (!attachRequested) {
            attachRequested = true;
            cluster.send(new AgentMessage.Attach(number));
        }
    }

    boolean isAttached() {
        return attached;
    }

    void quit() {
        channel.send(new PilotMessage.Quit());
    }

    /** Ends its jobs on the host's side, whatever becomes of them on the other. */
    void abandonJobs(String why) {
        ended = why;
        jobs.values().forEach(job -> job.abandon(why));
    }

    /** The ranks' heartbeats are late if the pilot's are, or if they wait behind a large result. */
    private boolean isLagging() {
        long now = System.nanoTime();
        return ended == null && (now - heardAt > 2 * heartbeatNanos || now - congestedAt < 2 * heartbeatNanos);
    }

    @Override
    public synchronized void onConnection(boolean up) {
        detach();
        if (up) {
            attach();
        }
    }

    private synchronized void detach() {
        attachRequested = false;
        attached = false;
        channel.attach(null);
    }

    @Override
    public void onMessage(AgentMessage message) {
        silentPings.set(0);
        if (message instanceof AgentMessage.Relay relay) {
            heardAt = System.nanoTime();
            channel.receive(relay.segment()).ifPresent(this::accept);
        } else if (message instanceof AgentMessage.Detached detached) {
            detach();
            events.add(new Lost(detached.scriptEnded() ? Loss.SCRIPT_ENDED : Loss.DISCONNECTED, detached.reason()));
        } else {
            attached = true;
            channel.attach(segment -> cluster.send(new AgentMessage.Relay(number, segment)));
            events.add(new Attached());
        }
    }

    private void accept(PilotMessage message) {
        if (message instanceof PilotMessage.Data data && data.bytes().length == LinkTunnel.CHUNK_BYTES) {
            congestedAt = System.nanoTime();
        }
        if (message instanceof PilotMessage.OfLaunch about) {
            Optional.ofNullable(jobs.get(about.launch())).ifPresent(job -> job.accept(about));
        } else if (message instanceof PilotMessage.Log log) {
            log.record().log();
        } else {
            events.add(new Signalled());
        }
    }

    @Override
    public void onPing() {
        if (attached && silentPings.incrementAndGet() % MOST_SILENT_PINGS == 0) {
            events.add(new Lost(Loss.SILENT, "it has been silent for " + MOST_SILENT_PINGS + " s"));
        }
    }

    @Override
    public void onTick() {
        if (System.nanoTime() - keptAliveAt >= heartbeatNanos) {
            keptAliveAt = System.nanoTime();
            channel.keepAlive();
        }
    }

    @Override
    public void onUnreachable(String why) {
        events.add(new Unreachable(why));
    }
}
