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

    private static final long RANKS_POLL_MILLIS = 100;

    private final int limit;
    private final IntSupplier lowerLimit;
    private final Set<PendingExchange<?>> open = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<Abortable> streams = Collections.newSetFromMap(new IdentityHashMap<>());
    private boolean closed;

    /** @param lowerLimit holds for the moment, and may rise without notice */
    InFlightExchanges(int limit, IntSupplier lowerLimit) {
        this.limit = limit;
        this.lowerLimit = lowerLimit;
    }

    /** Waits for room, unless the exchange is nested: the threads that make room must never wait for it. */
    synchronized void admit(PendingExchange<?> exchange) throws InterruptedException {
        while (!closed && !exchange.isNested() && open.size() >= Math.min(limit, lowerLimit.getAsInt())) {
            wait(open.size() >= limit ? 0 : RANKS_POLL_MILLIS);
        }
        requireOpen();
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
        if (open.remove(exchange)) {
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

    /** Waits until none is open, at most for the given time. */
    synchronized void drain(Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        try {
            for (long left = patience.toNanos(); !open.isEmpty() && left > 0; left = deadline - System.nanoTime()) {
                TimeUnit.NANOSECONDS.timedWait(this, left);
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

    private void requireOpen() {
        if (closed) {
            throw new WorldUnavailableException("the mpi component has stopped");
        }
    }
}
