package io.github.camelmpi.world.remote;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.support.Durations;
import io.github.camelmpi.support.concurrent.Daemons;
import io.github.camelmpi.support.concurrent.Futures;
import io.github.camelmpi.wire.MalformedDataException;
import io.github.camelmpi.world.remote.protocol.AgentMessage;
import io.github.camelmpi.world.remote.protocol.MessageStream;
import io.github.camelmpi.world.remote.protocol.WorldFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The host's way to its agent. It connects when it is first needed, and again whenever the connection drops or falls
 * silent; calls and pilots wait meanwhile, for up to {@code reconnectTimeout}. Any thread may use it.
 */
final class ClusterConnection implements AutoCloseable {

    private static final Duration TICK = Duration.ofMillis(100);
    private static final int TICKS_PER_PING = 10;

    /** How long a connection may be silent, and how long a try to make it again may take to get its first answer. */
    private static final Duration SILENCE = Duration.ofSeconds(10);

    private static final Duration HANDSHAKE = Duration.ofSeconds(15);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);

    /** A pilot's end on the host. It is called on the connection's threads, and must not block. */
    interface Peer {

        /** There is a new agent, or with false none for now. */
        void onConnection(boolean up);

        void onMessage(AgentMessage message);

        /** The agent has returned a ping, so whatever the pilot sent before has arrived. */
        void onPing();

        void onTick();

        /** No more tries are made. */
        void onUnreachable(String why);
    }

    /** Where things are on the cluster. */
    record Places(Path directory, WorldFolder folder) {}

    private record Call(AgentMessage.Run run, CompletableFuture<AgentMessage.Reply> reply) {}

    private final RemoteSettings settings;
    private final Staging staging;
    private final String worldId = UUID.randomUUID().toString();
    private final Map<Integer, Peer> peers = new ConcurrentHashMap<>();
    private final Map<Long, Call> calls = new ConcurrentHashMap<>();
    private final AtomicLong nextCall = new AtomicLong();

    private CompletableFuture<Places> places = new CompletableFuture<>();
    private @Nullable Thread connector;
    private @Nullable ExitWatcher watcher;
    private volatile @Nullable AgentProcess process;
    private volatile @Nullable MessageStream agent;
    /** The user's files as the world first staged them. */
    private volatile @Nullable List<Staging.Item> stagedFiles;

    private volatile boolean closed;

    ClusterConnection(RemoteSettings settings, Staging staging) {
        this.settings = settings;
        this.staging = staging;
    }

    boolean isClosed() {
        return closed;
    }

    RemoteSettings settings() {
        return settings;
    }

    boolean isUp() {
        return agent != null;
    }

    /** Connects, unless it has done so before. Throws {@link WorldUnavailableException} if it cannot. */
    Places places() {
        return Futures.await(demand().copy());
    }

    /** A script with the world's variables, to add calls to. */
    RemoteScript script() {
        Places known = places();
        return new RemoteScript(settings, worldId)
                .set("directory", known.directory())
                .set("world", known.folder().path());
    }

    /** Runs a script on the login node. Throws {@link WorldUnavailableException} if that cannot be reached in time. */
    AgentMessage.Reply run(RemoteScript script, byte[] input) {
        Call call = begin(script, input);
        try {
            return Futures.await(call.reply());
        } finally {
            calls.remove(call.run().id());
        }
    }

    AgentMessage.Reply run(RemoteScript script) {
        return run(script, new byte[0]);
    }

    synchronized void add(int pilot, Peer peer) {
        peers.put(pilot, peer);
        peer.onConnection(agent != null);
        demand();
    }

    /** Has a temporary folder of the host removed, should the host be killed. */
    synchronized void removeAfterKill(Path folder) {
        Optional.ofNullable(watcher).ifPresent(alive -> alive.alsoRemove(folder));
    }

    void remove(int pilot) {
        peers.remove(pilot);
    }

    /** Drops the message if there is no connection. */
    void send(AgentMessage message) {
        MessageStream current = agent;
        if (current != null) {
            current.send(message.encode());
        }
    }

    /** Cancels the world's jobs and removes its folder. If that cannot be done now, the watcher tries it once more. */
    @Override
    public void close() {
        boolean cleaned = false;
        try {
            cleaned = agent != null
                    && begin(script().call("end_world"), new byte[0])
                                    .reply()
                                    .get(30, TimeUnit.SECONDS)
                                    .status()
                            == 0;
        } catch (ExecutionException | TimeoutException | InterruptedException e) {
            ClusterLog.LOG.debug("The world's folder on the cluster was not removed", e);
        }
        shutDown(cleaned);
        staging.close();
    }

    private synchronized void shutDown(boolean cleaned) {
        closed = true;
        Optional.ofNullable(connector).ifPresent(Thread::interrupt);
        Optional.ofNullable(process).ifPresent(AgentProcess::close);
        giveUp("the world has stopped");
        if (watcher != null && cleaned) {
            watcher.close();
        } else if (watcher != null) {
            watcher.trigger();
        }
    }

    private synchronized Call begin(RemoteScript script, byte[] input) {
        Call call = new Call(
                new AgentMessage.Run(nextCall.incrementAndGet(), script.toString(), input), new CompletableFuture<>());
        demand();
        calls.put(call.run().id(), call);
        send(call.run());
        return call;
    }

    /** Makes sure that a thread keeps the connection. */
    private synchronized CompletableFuture<Places> demand() {
        if (closed) {
            throw new WorldUnavailableException("the world has stopped");
        }
        boolean needed = !places.isDone() || places.isCompletedExceptionally() || !peers.isEmpty() || !calls.isEmpty();
        if (places.isCompletedExceptionally()) {
            places = new CompletableFuture<>();
        }
        if (connector == null && needed) {
            connector = Daemons.start("camel-mpi-ssh", this::keepConnected);
        }
        return places;
    }

    private void keepConnected() {
        Thread ticker = Daemons.start("camel-mpi-ssh-watch", this::tick);
        try {
            giveUp(connectWhileNeeded());
        } catch (IOException e) {
            giveUp("cannot start " + settings.route() + ": " + e.getMessage());
        } catch (InterruptedException | RuntimeException e) {
            giveUp(e instanceof MpiException ? "" + e.getMessage() : e.toString());
        } finally {
            ticker.interrupt();
        }
    }

    /** Returns why it has stopped. A connection that has never worked is tried once. */
    private String connectWhileNeeded() throws IOException, InterruptedException {
        OptionalLong lostAt = OptionalLong.empty();
        for (Duration pause = Duration.ZERO; ; ) {
            AgentProcess attempt = serve(lostAt.isPresent());
            String why = attempt.lastWords();
            if (attempt.hasAgent()) {
                lostAt = OptionalLong.of(System.nanoTime());
                pause = Duration.ZERO;
                if (!closed && !peers.isEmpty()) {
                    ClusterLog.LOG.warn(
                            "The connection through {} has dropped, and is made again; the jobs go on: {}",
                            settings.route(),
                            why);
                }
            }
            if (lostAt.isEmpty()) {
                return settings.route() + " failed: " + why;
            }
            if (System.nanoTime() - lostAt.getAsLong()
                    > settings.reconnectTimeout().toNanos()) {
                return settings.route() + " has been down for " + Durations.format(settings.reconnectTimeout())
                        + " (reconnectTimeout): " + why;
            }
            // Without anyone who waits, the next call connects anew.
            while (peers.isEmpty() && calls.isEmpty()) {
                Thread.sleep(TICK.toMillis());
                lostAt = OptionalLong.of(System.nanoTime());
            }
            Thread.sleep(pause.toMillis());
            pause = Collections.min(List.of(pause.multipliedBy(2).plusMillis(500), LONGEST_PAUSE));
        }
    }

    /** Makes one connection, and returns it when it has ended. */
    private AgentProcess serve(boolean again) throws IOException {
        List<Staging.Item> jars = staging.jars();
        List<Staging.Item> files = stagedFiles != null ? stagedFiles : staging.files();
        AgentProcess attempt = open();
        try (MessageStream stream = attempt.start(new RemoteScript(settings, worldId), jars, files)) {
            stagedFiles = files;
            connected(attempt, stream);
            if (again && !peers.isEmpty()) {
                ClusterLog.LOG.info("The connection through {} is back", settings.route());
            }
            while (true) {
                accept(AgentMessage.decode(stream.receive()));
            }
        } catch (IOException | MalformedDataException e) {
            ClusterLog.LOG.debug("The connection through {} has ended", settings.route(), e);
        } finally {
            disconnected();
        }
        return attempt;
    }

    private synchronized AgentProcess open() throws IOException {
        if (closed) {
            throw new WorldUnavailableException("the world has stopped");
        }
        Optional.ofNullable(process).ifPresent(AgentProcess::close);
        AgentProcess attempt = new AgentProcess(settings.shell());
        process = attempt;
        return attempt;
    }

    private synchronized void connected(AgentProcess attempt, MessageStream stream) throws IOException {
        if (watcher == null) {
            watcher = new ExitWatcher(settings.shell(), new RemoteScript(settings, worldId).call("end_world"));
            staging.temporaryFolder().ifPresent(watcher::alsoRemove);
        }
        agent = stream;
        places.complete(new Places(
                Path.of(attempt.fact("directory").orElseThrow()),
                new WorldFolder(Path.of(attempt.fact("folder").orElseThrow()))));
        calls.values().forEach(call -> send(call.run()));
        peers.values().forEach(peer -> peer.onConnection(true));
    }

    private synchronized void disconnected() {
        agent = null;
        peers.values().forEach(peer -> peer.onConnection(false));
    }

    private synchronized void giveUp(String why) {
        connector = null;
        WorldUnavailableException error = new WorldUnavailableException(why);
        places.completeExceptionally(error);
        calls.values().forEach(call -> call.reply().completeExceptionally(error));
        calls.clear();
        peers.values().forEach(peer -> peer.onUnreachable(why));
    }

    private void accept(AgentMessage message) {
        if (message instanceof AgentMessage.Reply reply) {
            Optional.ofNullable(calls.remove(reply.id()))
                    .ifPresent(call -> call.reply().complete(reply));
        } else if (message instanceof AgentMessage.OfPilot about) {
            Optional.ofNullable(peers.get(about.pilot())).ifPresent(peer -> peer.onMessage(message));
        } else {
            peers.values().forEach(Peer::onPing);
        }
    }

    /** Sends signs of life, and ends a connection that is silent. It counts ticks, so a pause of the host is no silence. */
    private void tick() {
        AgentProcess watched = null;
        long progress = 0;
        long silent = 0;
        try {
            for (long ticks = 0; ; ticks++) {
                Thread.sleep(TICK.toMillis());
                peers.values().forEach(Peer::onTick);
                if (ticks % TICKS_PER_PING == 0) {
                    send(new AgentMessage.Ping());
                }
                AgentProcess current = process;
                silent = current != null && current.equals(watched) && current.progress() == progress ? silent + 1 : 0;
                watched = current;
                progress = current == null ? 0 : current.progress();
                if (current != null && silent > patience(current).dividedBy(TICK)) {
                    silent = 0;
                    current.abort("it was silent for " + Durations.format(patience(current)));
                }
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    private Duration patience(AgentProcess current) {
        if (current.hasAgent()) {
            return SILENCE;
        }
        return current.fact("hello").isEmpty() && !peers.isEmpty()
                ? HANDSHAKE
                : Duration.ofNanos(settings.launchTimeoutNanos());
    }
}
