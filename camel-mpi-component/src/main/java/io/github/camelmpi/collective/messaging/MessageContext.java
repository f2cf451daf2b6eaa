package io.github.camelmpi.collective.messaging;

import io.github.camelmpi.api.CollectiveException;
import io.github.camelmpi.support.concurrent.IdleStrategy;
import io.github.camelmpi.wire.payload.PlainRecords;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * This rank's side of the messages of one run, and every way in which a wait for one can end: a member's
 * exit, an interrupt, a timeout or a deadlock. One thread waits at a time, while another may send.
 */
public final class MessageContext {

    private static final Duration EXIT_NOTICE_WAIT = Duration.ofSeconds(1);
    private static final long BACKLOG_BYTES = 32L << 20;

    private final MessageDispatcher dispatcher;
    private final long runId;
    private final int rank;
    private final List<Integer> members;
    private final Duration timeout;
    private final Duration probeAfter;
    private final BooleanSupplier blocksWholeRank;
    private final ReceiveQueue queue;
    private final Map<Integer, Long> sent = new HashMap<>();
    private final Map<String, Long> rounds = new ConcurrentHashMap<>();
    private volatile @Nullable String stopCause;
    private volatile @Nullable CollectiveException ended;

    /** @param blocksWholeRank whether nothing else on this rank can send while the calling thread waits */
    public MessageContext(
            MessageDispatcher dispatcher,
            long runId,
            int rank,
            List<Integer> members,
            Duration timeout,
            Duration probeAfter,
            BooleanSupplier blocksWholeRank) {
        this.dispatcher = dispatcher;
        this.runId = runId;
        this.rank = rank;
        this.members = members;
        this.timeout = timeout;
        this.probeAfter = probeAfter;
        this.blocksWholeRank = blocksWholeRank;
        this.queue = dispatcher.of(runId);
    }

    int rank() {
        return rank;
    }

    /** How long a member waits for another; zero for as long as that one is busy. */
    public Duration timeout() {
        return timeout;
    }

    public synchronized void post(int destination, String topic, byte[] body) {
        checkOpen();
        sent.merge(destination, 1L, Long::sum);
        if (destination == rank) {
            queue.enqueue(rank, topic, body);
        } else {
            dispatcher.post(runId, destination, topic, body);
        }
    }

    /** Posts once the destination has taken in most of what it was sent before, which bounds this rank's memory. */
    void send(int destination, String topic, String call, byte[] body) {
        for (IdleStrategy idle = IdleStrategy.peerWait();
                dispatcher.backlog(destination) > BACKLOG_BYTES;
                idle.idle()) {
            dispatcher.poll();
            PendingReceive wait = PendingReceive.pointToPoint(destination, topic, call, Duration.ZERO);
            checkExits(wait, queue.exits());
            checkStopped(wait);
        }
        post(destination, topic, body);
    }

    public byte[] await(PendingReceive wait) {
        boolean probed = false;
        for (IdleStrategy idle = IdleStrategy.peerWait(); ; idle.idle()) {
            dispatcher.poll();
            // Another thread may queue messages meanwhile; read before the take, these cannot be ahead of it.
            List<ExitNotice> exits = queue.exits();
            long received = queue.receivedFrom(wait.source());
            byte[] message = queue.take(wait.source(), wait.topic());
            if (message != null) {
                return message;
            }
            checkExits(wait, exits);
            if (wait.committed()) {
                continue;
            }
            checkStopped(wait);
            if (!wait.timeout().isZero() && idle.hasIdledFor(wait.timeout())) {
                throw timedOut(wait);
            }
            if (idle.hasIdledFor(probeAfter) && blocksWholeRank.getAsBoolean()) {
                probe(wait, received, !probed);
                probed = true;
            }
        }
    }

    /** Notes how many rounds this rank has completed on a topic. */
    public void completed(String topic, long count) {
        rounds.put(topic, count);
    }

    public void checkOpen() {
        CollectiveException why = ended;
        if (why != null) {
            throw new CollectiveException(
                    "the communicator is no longer usable: " + why.getMessage(), why.isReleased());
        }
    }

    /** Makes the thread that waits, or will wait, give up. */
    public void stop(String cause) {
        stopCause = cause;
    }

    /** Tells the members that this rank's task has failed or, without a cause, returned. Only the first call counts. */
    public void exit(String cause) {
        exit(cause, "", new CollectiveException(cause.isEmpty() ? "its task has returned" : cause, false));
    }

    /** Waits until every member has exited. */
    public void awaitExits() {
        for (IdleStrategy idle = IdleStrategy.peerWait(); queue.exits().size() < members.size() - 1; idle.idle()) {
            dispatcher.poll();
        }
    }

    /** Ends this rank's interest in the run's messages. */
    public void finish() {
        dispatcher.finish(runId, members.size() - 1);
        if (members.size() > 1) {
            dispatcher.poll();
        }
    }

    private synchronized CollectiveException exit(String cause, String call, CollectiveException why) {
        if (ended == null) {
            ended = why;
            byte[] message = new ExitNotice(rank, cause, call, rounds).encode();
            for (int member : members) {
                if (member != rank) {
                    dispatcher.post(runId, member, ExitNotice.TOPIC, message);
                }
            }
        }
        return why;
    }

    private CollectiveException giveUp(PendingReceive wait, String cause) {
        return exit(cause, wait.call(), new CollectiveException(cause, false));
    }

    private CollectiveException release(PendingReceive wait, String cause) {
        String message = "rank " + rank + " was released from " + wait.call() + ": " + cause;
        return exit(cause, wait.call(), new CollectiveException(message, true));
    }

    private void checkExits(PendingReceive wait, List<ExitNotice> exits) {
        for (ExitNotice exit : exits) {
            if (exit.ends(wait)) {
                String returned = "rank " + exit.rank() + " had returned from its task";
                throw exit.failed()
                        ? release(wait, exit.cause())
                        : giveUp(wait, "rank " + rank + " was in " + wait.call() + ", but " + returned);
            }
        }
    }

    private void checkStopped(PendingReceive wait) {
        String cause = stopCause;
        if (cause != null) {
            throw release(wait, cause);
        }
        if (Thread.currentThread().isInterrupted()) {
            throw giveUp(
                    wait,
                    "rank " + rank + " was interrupted in " + wait.call() + ", waiting for rank " + wait.source());
        }
    }

    /** This rank's exit releases the members that wait, and theirs tell where they were. */
    private CollectiveException timedOut(PendingReceive wait) {
        String cause = "rank " + rank + " waited " + wait.timeout().toMillis() + " ms in " + wait.call();
        giveUp(wait, cause + " for rank " + wait.source());
        IdleStrategy idle = IdleStrategy.peerWait();
        while (queue.exits().size() < members.size() - 1 && !idle.hasIdledFor(EXIT_NOTICE_WAIT)) {
            dispatcher.poll();
            idle.idle();
        }
        Map<Integer, String> calls = new HashMap<>(Map.of(rank, wait.call()));
        queue.exits()
                .forEach(other -> calls.put(other.rank(), other.call().isEmpty() ? "had left its task" : other.call()));
        String states =
                RanksByState.describe(wait.needed(), member -> calls.getOrDefault(member, "missing, busy in its task"));
        return new CollectiveException(cause + " (" + states + ")", false);
    }

    private synchronized void probe(PendingReceive wait, long received, boolean first) {
        if (wait.source() == rank) {
            throw giveUp(
                    wait, DeadlockProbe.NEW.through(rank, wait.call(), received).describeCycle());
        }
        if (first) {
            forward(DeadlockProbe.NEW, wait, received);
        }
        for (DeadlockProbe probe : queue.takeProbes()) {
            if (probe.received() != sent.getOrDefault(probe.sender(), 0L)) {
                continue;
            }
            int position = probe.ranks().indexOf(rank);
            if (position == 0) {
                throw giveUp(wait, probe.describeCycle());
            }
            if (position < 0) {
                forward(probe, wait, received);
            }
        }
    }

    private void forward(DeadlockProbe probe, PendingReceive wait, long received) {
        checkOpen();
        byte[] body = PlainRecords.encode(probe.through(rank, wait.call(), received), DeadlockProbe.class);
        dispatcher.post(runId, wait.source(), DeadlockProbe.TOPIC, body);
    }
}
