package io.github.camelmpi.component.endpoint;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.WorldUnavailableException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.camel.Exchange;

/**
 * A component's exchanges, from their arrival until routing resumes. Counting them that long keeps results from piling
 * up in front of a slow step, which the world's own limit cannot see.
 */
final class Calls {

    private final int limit;
    private final Set<Call<?>> open = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<Abortable> streams = Collections.newSetFromMap(new IdentityHashMap<>());
    private int waiters;
    private boolean closed;

    Calls(int limit) {
        this.limit = limit;
    }

    /** Waits for room, unless the call is nested: the threads that make room must never wait for it. */
    synchronized void admit(Call<?> call) throws InterruptedException {
        while (!closed && !call.isNested() && open.size() >= limit) {
            await(0);
        }
        requireOpen();
        open.add(call);
    }

    /** Keeps a stream of results within reach of {@link #abort}. It has a window of its own, so it takes no room. */
    synchronized void track(Abortable stream) {
        requireOpen();
        streams.add(stream);
    }

    synchronized void forget(Abortable stream) {
        streams.remove(stream);
    }

    synchronized void release(Call<?> call) {
        if (open.remove(call) && waiters > 0) {
            notifyAll();
        }
    }

    /** The call of an exchange, unless that has been aborted and has gone on. */
    synchronized Optional<Call<?>> of(Exchange exchange) {
        return open.stream().filter(call -> call.isOf(exchange)).findAny();
    }

    /** Fails the matching calls and cancels their work. Returns how many there were. */
    int abort(Predicate<Abortable> which, Supplier<MpiException> reason) {
        List<Abortable> snapshot;
        synchronized (this) {
            snapshot = new ArrayList<>(open);
            snapshot.addAll(streams);
        }
        int aborted = 0;
        for (Abortable call : snapshot) {
            if (which.test(call) && call.abort(reason.get())) {
                aborted++;
            }
        }
        return aborted;
    }

    /** Waits until none is open, at most for the given time. */
    synchronized void drain(Duration patience) throws InterruptedException {
        long deadline = System.nanoTime() + patience.toNanos();
        for (long left = patience.toNanos(); !open.isEmpty() && left > 0; left = deadline - System.nanoTime()) {
            await(Math.max(1, TimeUnit.NANOSECONDS.toMillis(left)));
        }
    }

    /** Refuses further calls, those that wait for room included. */
    synchronized void close() {
        closed = true;
        notifyAll();
    }

    private void requireOpen() {
        if (closed) {
            throw new WorldUnavailableException("the mpi component has stopped");
        }
    }

    @SuppressWarnings("WaitNotInLoop") // the callers loop
    private void await(long millis) throws InterruptedException {
        waiters++;
        try {
            wait(millis);
        } finally {
            waiters--;
        }
    }
}
