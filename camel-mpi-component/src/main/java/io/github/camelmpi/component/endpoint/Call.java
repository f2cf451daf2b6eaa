package io.github.camelmpi.component.endpoint;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.WorkCancelledException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import org.apache.camel.AsyncCallback;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One exchange that waits for the ranks. One compare-and-set decides between its result, a cancellation and a stop. */
final class Call<T> implements Abortable, BiConsumer<T, Throwable>, Runnable {

    private enum State {
        OPEN,
        COMMITTED,
        DECIDED
    }

    private static final Logger LOG = LoggerFactory.getLogger(Call.class);

    private final MpiProducer<T> producer;
    private final Traffic traffic;
    private final Exchange exchange;
    private final AsyncCallback callback;
    private final @Nullable String key;
    private final boolean nested = Resumer.isResuming();
    private final AtomicReference<State> state = new AtomicReference<>(State.OPEN);
    private final @Nullable CountDownLatch caller;
    private volatile @Nullable CompletableFuture<T> work;
    private @Nullable T result;
    private @Nullable Throwable failure;

    Call(MpiProducer<T> producer, Traffic traffic, Exchange exchange, AsyncCallback callback, boolean synchronous) {
        this.producer = producer;
        this.traffic = traffic;
        this.exchange = exchange;
        this.callback = callback;
        this.key = Abortable.keyOf(exchange);
        this.caller = synchronous ? new CountDownLatch(1) : null;
    }

    boolean isNested() {
        return nested;
    }

    @Override
    public @Nullable String key() {
        return key;
    }

    @Override
    public OperationEndpoint endpoint() {
        return producer.getEndpoint();
    }

    boolean isOf(Exchange other) {
        return exchange.equals(other);
    }

    /** Leaves the outcome to the work alone, or throws {@link CancellationException} if the call has been aborted. */
    void commit() {
        if (state.compareAndExchange(State.OPEN, State.COMMITTED) == State.DECIDED) {
            throw new CancellationException();
        }
    }

    /** Starts the work. Returns whether the exchange was completed on this thread. */
    boolean start() {
        try {
            traffic.calls().admit(this);
            CompletableFuture<T> started = producer.start(exchange);
            work = started;
            // An abort that came while the work was starting found nothing to cancel.
            if (state.get() == State.DECIDED) {
                started.cancel(true);
            }
            started.whenComplete(this);
        } catch (InterruptedException e) {
            abort(interrupted(e));
        } catch (Throwable e) {
            accept(null, e);
        }
        if (caller == null) {
            return false;
        }
        awaitDecision(caller);
        complete(true);
        return true;
    }

    @Override
    public void accept(@Nullable T value, @Nullable Throwable error) {
        if (state.getAndSet(State.DECIDED) != State.DECIDED) {
            handOver(value, error);
        }
    }

    @Override
    public boolean abort(MpiException reason) {
        if (!state.compareAndSet(State.OPEN, State.DECIDED)) {
            return false;
        }
        CompletableFuture<T> started = work;
        if (started != null) {
            started.cancel(true);
        }
        handOver(null, reason);
        return true;
    }

    @Override
    public void run() {
        try {
            complete(false);
        } catch (Throwable e) {
            LOG.warn("the callback of exchange {} failed", exchange.getExchangeId(), e);
        }
    }

    private void handOver(@Nullable T value, @Nullable Throwable error) {
        result = value;
        failure = error;
        if (caller == null) {
            traffic.resumer().resume(this, nested);
        } else {
            caller.countDown();
        }
    }

    private void awaitDecision(CountDownLatch latch) {
        boolean interrupted = false;
        while (latch.getCount() > 0) {
            try {
                latch.await();
            } catch (InterruptedException e) {
                interrupted = true;
                abort(new MpiException("interrupted while waiting for " + endpoint(), e));
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private MpiException interrupted(InterruptedException e) {
        Thread.currentThread().interrupt();
        return new MpiException("interrupted while waiting for room at " + endpoint(), e);
    }

    @SuppressWarnings("NullAway") // the result is null only where the producer's own future says so
    private void complete(boolean synchronously) {
        traffic.calls().release(this);
        try {
            if (failure == null) {
                producer.finish(exchange, result);
            } else {
                exchange.setException(cause(failure));
            }
        } catch (Throwable e) {
            exchange.setException(e);
        }
        callback.done(synchronously);
    }

    private Throwable cause(Throwable error) {
        Throwable cause = error instanceof CompletionException && error.getCause() != null ? error.getCause() : error;
        return cause instanceof CancellationException
                ? new WorkCancelledException("the work of " + endpoint() + " was cancelled")
                : cause;
    }
}
