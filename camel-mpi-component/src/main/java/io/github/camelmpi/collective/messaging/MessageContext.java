package io.github.camelmpi.collective.messaging;

import io.github.camelmpi.api.CollectiveException;
import io.github.camelmpi.support.concurrent.IdleStrategy;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * This rank's side of the letters of one piece of work, and every way in which a wait for one can end: a member's
 * departure, an interrupt, a timeout or a deadlock. One thread waits at a time, while another may send.
 */
public final class MessageContext {

    private static final Duration PROBE_AFTER = Duration.ofSeconds(1);
    private static final Duration ROLL_CALL = Duration.ofSeconds(1);
    private static final long BACKLOG_BYTES = 32L << 20;

    private final MessageDispatcher mailbox;
    private final long work;
    private final int rank;
    private final List<Integer> members;
    private final Duration timeout;
    private final BooleanSupplier blocksWholeRank;
    private final ReceiveQueue heard;
    private final Map<Integer, Long> sent = new HashMap<>();
    private final Map<String, Long> rounds = new ConcurrentHashMap<>();
    private volatile @Nullable String stopCause;
    private volatile @Nullable CollectiveException ended;

    /** @param blocksWholeRank whether nothing else on this rank can send while the calling thread waits */
    public MessageContext(
            MessageDispatcher mailbox,
            long work,
            int rank,
            List<Integer> members,
            Duration timeout,
            BooleanSupplier blocksWholeRank) {
        this.mailbox = mailbox;
        this.work = work;
        this.rank = rank;
        this.members = members;
        this.timeout = timeout;
        this.blocksWholeRank = blocksWholeRank;
        this.heard = mailbox.of(work);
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
            heard.file(rank, topic, body);
        } else {
            mailbox.post(work, destination, topic, body);
        }
    }

    /** Posts once the destination has taken in most of what it was sent before, which bounds this rank's memory. */
    void send(int destination, String topic, String call, byte[] body) {
        for (IdleStrategy idle = IdleStrategy.peerWait(); mailbox.backlog(destination) > BACKLOG_BYTES; idle.idle()) {
            mailbox.poll();
            PendingReceive wait = PendingReceive.forLetter(destination, topic, call, Duration.ZERO);
            checkDepartures(wait, heard.departures());
            checkStopped(wait);
        }
        post(destination, topic, body);
    }

    public byte[] await(PendingReceive wait) {
        boolean probed = false;
        for (IdleStrategy idle = IdleStrategy.peerWait(); ; idle.idle()) {
            mailbox.poll();
            // Another thread may file letters meanwhile; read before the take, these cannot be ahead of it.
            List<ExitNotice> departures = heard.departures();
            long received = heard.receivedFrom(wait.source());
            byte[] letter = heard.take(wait.source(), wait.topic());
            if (letter != null) {
                return letter;
            }
            checkDepartures(wait, departures);
            if (wait.committed()) {
                continue;
            }
            checkStopped(wait);
            if (!wait.timeout().isZero() && idle.hasIdledFor(wait.timeout())) {
                throw timedOut(wait);
            }
            if (idle.hasIdledFor(PROBE_AFTER) && blocksWholeRank.getAsBoolean()) {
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
    public void depart(String cause) {
        depart(cause, "", new CollectiveException(cause.isEmpty() ? "its task has returned" : cause, false));
    }

    /** Waits until every member has departed. */
    public void awaitDepartures() {
        for (IdleStrategy idle = IdleStrategy.peerWait(); heard.departures().size() < members.size() - 1; idle.idle()) {
            mailbox.poll();
        }
    }

    /** Ends this rank's interest in the work's letters. */
    public void finish() {
        mailbox.finish(work, members.size() - 1);
        if (members.size() > 1) {
            mailbox.poll();
        }
    }

    private synchronized CollectiveException depart(String cause, String call, CollectiveException why) {
        if (ended == null) {
            ended = why;
            byte[] letter = new ExitNotice(rank, cause, call, rounds).encode();
            for (int member : members) {
                if (member != rank) {
                    mailbox.post(work, member, ExitNotice.TOPIC, letter);
                }
            }
        }
        return why;
    }

    private CollectiveException giveUp(PendingReceive wait, String cause) {
        return depart(cause, wait.call(), new CollectiveException(cause, false));
    }

    private CollectiveException release(PendingReceive wait, String cause) {
        String message = "rank " + rank + " was released from " + wait.call() + ": " + cause;
        return depart(cause, wait.call(), new CollectiveException(message, true));
    }

    private void checkDepartures(PendingReceive wait, List<ExitNotice> departures) {
        for (ExitNotice departure : departures) {
            if (departure.ends(wait)) {
                throw departure.failed()
                        ? release(wait, departure.cause())
                        : giveUp(
                                wait,
                                "rank " + rank + " was in " + wait.call() + ", but rank " + departure.rank()
                                        + " had returned from its task");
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

    /** This rank's departure releases the members that wait, and theirs tell where they were. */
    private CollectiveException timedOut(PendingReceive wait) {
        String cause = "rank " + rank + " waited " + wait.timeout().toMillis() + " ms in " + wait.call();
        giveUp(wait, cause + " for rank " + wait.source());
        IdleStrategy idle = IdleStrategy.peerWait();
        while (heard.departures().size() < members.size() - 1 && !idle.hasIdledFor(ROLL_CALL)) {
            mailbox.poll();
            idle.idle();
        }
        Map<Integer, String> places = new HashMap<>(Map.of(rank, wait.call()));
        heard.departures()
                .forEach(
                        other -> places.put(other.rank(), other.call().isEmpty() ? "had left its task" : other.call()));
        RanksByState whereabouts = new RanksByState();
        wait.needed()
                .forEach(member -> whereabouts.add(member, places.getOrDefault(member, "missing, busy in its task")));
        return new CollectiveException(cause + " (" + whereabouts + ")", false);
    }

    private synchronized void probe(PendingReceive wait, long received, boolean first) {
        if (wait.source() == rank) {
            throw giveUp(
                    wait, DeadlockProbe.NEW.through(rank, wait.call(), received).describeCycle());
        }
        if (first) {
            forward(DeadlockProbe.NEW, wait, received);
        }
        for (DeadlockProbe probe : heard.takeProbes()) {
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
        mailbox.post(
                work,
                wait.source(),
                DeadlockProbe.TOPIC,
                probe.through(rank, wait.call(), received).encode());
    }
}
