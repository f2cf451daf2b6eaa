package io.github.camelmpi.collective;

import io.github.camelmpi.collective.messaging.BulkTransfer;
import io.github.camelmpi.collective.messaging.MessageDispatcher;
import io.github.camelmpi.support.concurrent.IdleStrategy;
import io.github.camelmpi.transport.Channel;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;

/** What one rank keeps for collectives from one task to the next. */
public final class CollectiveRuntime implements AutoCloseable {

    private static final Duration LAST_LETTERS = Duration.ofSeconds(2);

    /** What every piece of work on the rank uses. */
    record Shared(
            Channel channel,
            MessageDispatcher mailbox,
            BulkTransfer bulk,
            Executor lane,
            Duration timeout,
            Map<String, List<Integer>> named,
            BiConsumer<String, List<Integer>> onCreated) {}

    private final ExecutorService lane;
    private final Shared shared;
    private boolean closed;

    /**
     * Every rank of the channel must call it.
     *
     * @param timeout how long a member waits for another; zero for as long as that one is busy
     * @param onCreated hears of each communicator that a task creates, on each of its members
     */
    public CollectiveRuntime(Channel channel, Duration timeout, BiConsumer<String, List<Integer>> onCreated) {
        Channel own = channel.duplicate();
        this.lane = Executors.newSingleThreadExecutor(operations -> {
            Thread thread = new Thread(operations, "camel-mpi-collectives-" + own.rank());
            thread.setDaemon(true);
            return thread;
        });
        this.shared = new Shared(
                own,
                new MessageDispatcher(own),
                new BulkTransfer(own),
                lane,
                timeout,
                new ConcurrentHashMap<>(),
                onCreated);
    }

    /** Records a communicator that was declared, or that other ranks created. Any thread may call it. */
    public void learn(String key, List<Integer> members) {
        shared.named().put(key, List.copyOf(members));
    }

    /**
     * Begins this rank's part in a piece of work. Every member must enter and leave it, even one that runs nothing.
     *
     * @param workId the same on every member, and never used again
     * @param members their numbers in the world
     */
    public CollectiveSession enter(long workId, List<Integer> members) {
        return new CollectiveSession(shared, workId, List.copyOf(members));
    }

    /** Frees everything. It may be called twice. */
    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        lane.shutdownNow();
        // MPI should not be finalised with messages under way, but a member that never leaves must not hold this one.
        IdleStrategy idle = IdleStrategy.peerWait();
        while (!shared.mailbox().isQuiet() && !idle.hasIdledFor(LAST_LETTERS)) {
            shared.mailbox().poll();
            idle.idle();
        }
        shared.channel().close();
    }
}
