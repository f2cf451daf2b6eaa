package io.github.camelmpi.component.inflight;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.WorldUnavailableException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A component's exchanges, from their arrival until routing resumes. Counting them that long keeps results from piling
 * up in front of a slow step, which the world's own limit cannot see.
 */
public final class InFlightExchanges {

    private static final long RANKS_POLL_NANOS = 100_000_000;

    private final int limit;
    private final IntSupplier lowerLimit;

    /** Each knows its place here. Hashing them by identity took a tenth of the host's time for an empty task. */
    private final List<PendingExchange<?>> open = new ArrayList<>();

    private final Set<Abortable> streams = Collections.newSetFromMap(new IdentityHashMap<>());
    private boolean closed;
    private int waiters;

    /** @param lowerLimit holds for the moment, and may rise without notice */
    InFlightExchanges(int limit, IntSupplier lowerLimit) {
        this.limit = limit;
        this.lowerLimit = lowerLimit;
    }

    /** Waits for room, unless the exchange is nested: the threads that make room must never wait for it. An urgent one has twice the room. */
    synchronized void admit(PendingExchange<?> exchange) throws InterruptedException {
        long room = exchange.isUrgent() ? 2 : 1;
        while (!closed && !exchange.isNested() && open.size() >= room * Math.min(limit, lowerLimit.getAsInt())) {
            await(open.size() >= room * limit ? Long.MAX_VALUE : RANKS_POLL_NANOS);
        }
        requireOpen();
        exchange.place = open.size();
        open.add(exchange);
    }

    /** Keeps a stream of results within reach of {@link #abort}. It has a window of its own, so it takes no room. */
    public synchronized void track(Abortable stream) {
        requireOpen();
        streams.add(stream);
    }

    public synchronized void forget(Abortable stream) {
        streams.remove(stream);
    }

    synchronized void release(PendingExchange<?> exchange) {
        if (exchange.place < 0) {
            return;
        }
        PendingExchange<?> last = open.remove(open.size() - 1);
        if (exchange.place < open.size()) {
            last.place = exchange.place;
            open.set(last.place, last);
        }
        exchange.place = -1;
        if (waiters > 0) {
            notifyAll();
        }
    }

    /** Fails the exchanges with that task and key, where null matches any. Returns how many there were. */
    public int abort(@Nullable String task, @Nullable String key, Supplier<MpiException> reason) {
        List<Abortable> snapshot;
        synchronized (this) {
            snapshot = new ArrayList<>(open);
            snapshot.addAll(streams);
        }
        int aborted = 0;
        for (Abortable exchange : snapshot) {
            if ((task == null || task.equals(exchange.task()))
                    && (key == null || key.equals(exchange.key()))
                    && exchange.abort(reason.get())) {
                aborted++;
            }
        }
        return aborted;
    }

    void abortIn(String stoppedRoute) {
        openNow().forEach(exchange -> exchange.abortIfIn(stoppedRoute));
    }

    void abortGivenUp() {
        openNow().forEach(PendingExchange::abortIfGivenUp);
    }

    private synchronized List<PendingExchange<?>> openNow() {
        return open.isEmpty() ? List.of() : new ArrayList<>(open);
    }

    /** Waits until none is open, at most for the given time. */
    synchronized void drain(Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        try {
            for (long left = patience.toNanos(); !open.isEmpty() && left > 0; left = deadline - System.nanoTime()) {
                await(left);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Refuses further exchanges, those that wait for room included. */
    synchronized void close() {
        closed = true;
        notifyAll();
    }

    private void await(long nanos) throws InterruptedException {
        waiters++;
        try {
            TimeUnit.NANOSECONDS.timedWait(this, nanos);
        } finally {
            waiters--;
        }
    }

    private void requireOpen() {
        if (closed) {
            throw new WorldUnavailableException("the mpi component has stopped");
        }
    }
}
