package io.github.camelmpi.collective;

import io.github.camelmpi.collective.messaging.BulkTransfer;
import io.github.camelmpi.collective.messaging.MessageDispatcher;
import io.github.camelmpi.support.concurrent.Daemons;
import io.github.camelmpi.support.concurrent.IdleStrategy;
import io.github.camelmpi.transport.Channel;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;

/** What one rank keeps for collectives from one task to the next. */
public final class CollectiveRuntime implements AutoCloseable {

    private static final Duration DRAIN_TIMEOUT = Duration.ofSeconds(2);

    final Channel channel;
    final MessageDispatcher dispatcher;
    final BulkTransfer bulk;
    final ExecutorService asyncThread;
    final Duration timeout;
    final Map<String, List<Integer>> named = new ConcurrentHashMap<>();
    final BiConsumer<String, List<Integer>> onCreated;

    /** How long a wait lasts before it looks for a deadlock. Tests shorten it. */
    Duration probeAfter = Duration.ofSeconds(1);

    private boolean closed;

    /**
     * Every rank of the channel must call it.
     *
     * @param timeout how long a member waits for another; zero for as long as that one is busy
     * @param onCreated hears of each communicator that a task creates, on each of its members
     */
    public CollectiveRuntime(Channel channel, Duration timeout, BiConsumer<String, List<Integer>> onCreated) {
        Channel own = channel.duplicate();
        this.asyncThread = Executors.newSingleThreadExecutor(
                operations -> Daemons.create("camel-mpi-collectives-" + own.rank(), operations));
        this.channel = own;
        this.dispatcher = new MessageDispatcher(own);
        this.bulk = new BulkTransfer(own);
        this.timeout = timeout;
        this.onCreated = onCreated;
    }

    /** Records a communicator that was declared, or that other ranks created. Any thread may call it. */
    public void register(String key, List<Integer> members) {
        named.put(key, List.copyOf(members));
    }

    /**
     * Begins this rank's part in a run. Every member must enter and leave it, even one that runs nothing.
     *
     * @param runId the same on every member, and never used again
     * @param members their numbers in the world
     */
    public CollectiveSession enter(long runId, List<Integer> members) {
        return new CollectiveSession(this, runId, List.copyOf(members));
    }

    /** Frees everything. It may be called twice. */
    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        asyncThread.shutdownNow();
        // MPI should not be finalised with messages under way, but a member that never leaves must not hold this one.
        IdleStrategy idle = IdleStrategy.peerWait();
        while (!dispatcher.isDrained() && !idle.hasIdledFor(DRAIN_TIMEOUT)) {
            dispatcher.poll();
            idle.idle();
        }
        channel.close();
    }
}
