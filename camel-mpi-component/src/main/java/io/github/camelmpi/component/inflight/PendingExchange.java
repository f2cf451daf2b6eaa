package io.github.camelmpi.component.inflight;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.WorkCancelledException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.apache.camel.AsyncCallback;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.support.ExchangeHelper;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One exchange that waits for the ranks. One compare-and-set decides between its result, a cancellation and a stop. */
public final class PendingExchange<T> implements Abortable, Executor {

    /** What a producer does for an exchange. */
    public interface Work<T> {
        /** Starts it, on the route's thread. The future is cancelled if the exchange is; any thread may complete it. */
        CompletableFuture<T> start(Exchange exchange, PendingExchange<?> pending) throws Exception;

        /** Puts the result into the exchange, on the thread that goes on routing. */
        void finish(Exchange exchange, T result) throws Exception;

        @Nullable
        String task();

        Endpoint getEndpoint();

        /** Whether it may pass exchanges that wait for room. */
        default boolean isUrgent(Exchange exchange) {
            return false;
        }
    }

    private enum State {
        OPEN,
        COMMITTED,
        DECIDED
    }

    private static final Logger LOG = LoggerFactory.getLogger(PendingExchange.class);

    /** An AtomicReference would be one more cache line for three threads to pass around. */
    @SuppressWarnings("rawtypes")
    private static final AtomicReferenceFieldUpdater<PendingExchange, State> STATE =
            AtomicReferenceFieldUpdater.newUpdater(PendingExchange.class, State.class, "state");

    private final Work<T> producer;
    private final ProducerRuntime runtime;
    private final Exchange exchange;
    private final AsyncCallback callback;
    private final @Nullable String key;
    private final @Nullable Exception earlierException;
    private final boolean nested = Resumer.isResuming();
    private volatile State state = State.OPEN;

    /** The steps for the route's own thread to run, if that waits for the result. */
    private final @Nullable BlockingQueue<Runnable> callerSteps;

    private volatile @Nullable CompletableFuture<T> work;
    private @Nullable T result;
    private @Nullable Throwable failure;

    /** The resuming thread, while it completes the work's future. No other thread can find itself here. */
    private @Nullable Thread completing;

    /** Whether the thread that goes on routing has seen the outcome. Only that thread uses it. */
    private boolean received;

    /** Its place among the {@link InFlightExchanges}, whose lock guards this; -1 while it has none. */
    int place = -1;

    public PendingExchange(
            Work<T> producer,
            ProducerRuntime runtime,
            Exchange exchange,
            @Nullable String key,
            AsyncCallback callback,
            boolean synchronous) {
        this.producer = producer;
        this.runtime = runtime;
        this.exchange = exchange;
        this.key = key;
        earlierException = exchange.getException();
        this.callback = callback;
        this.callerSteps = synchronous ? new LinkedBlockingQueue<>() : null;
    }

    boolean isNested() {
        return nested;
    }

    boolean isUrgent() {
        return producer.isUrgent(exchange);
    }

    void abortIfIn(String stoppedRoute) {
        if (stoppedRoute.equals(ExchangeHelper.getAtRouteId(exchange))) {
            abort(new WorkCancelledException(
                    "the work of " + producer.getEndpoint() + " was cancelled, as its route was stopped by force"));
        }
    }

    /** Camel tells no producer when a caller stops waiting, but it does set an exception on the exchange. */
    void abortIfGivenUp() {
        Exception exception = exchange.getException();
        if (exception != null && !exception.equals(earlierException)) {
            abort(new WorkCancelledException(
                    "the work of " + producer.getEndpoint() + " was cancelled, as its caller gave up: " + exception));
        }
    }

    @Override
    public @Nullable String key() {
        return key;
    }

    @Override
    public @Nullable String task() {
        return producer.task();
    }

    /**
     * For the work to call before an effect that cannot be undone. After it, no cancellation or stop fails the exchange.
     *
     * @throws CancellationException if one has done so already
     */
    public void commit() {
        if (!tryCommit()) {
            throw new CancellationException();
        }
    }

    private boolean tryCommit() {
        return STATE.compareAndSet(this, State.OPEN, State.COMMITTED) || state != State.DECIDED;
    }

    /** Starts the work. Returns whether the exchange was completed on this thread. */
    public boolean start() {
        try {
            runtime.inFlight().admit(this);
            CompletableFuture<T> started = producer.start(exchange, this);
            work = started;
            // An abort that came while the work was starting found nothing to cancel.
            if (state == State.DECIDED) {
                started.cancel(true);
            }
            started.whenComplete(this::decide);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            abort(new MpiException("interrupted while waiting for room at " + producer.getEndpoint(), e));
        } catch (Throwable e) {
            decide(null, e);
        }
        if (callerSteps == null) {
            return false;
        }
        awaitDecision(callerSteps);
        complete(true);
        return true;
    }

    /**
     * Completes the work's future on the thread that goes on routing. So the world's thread decodes no result, and an
     * exchange still changes threads only once.
     */
    @Override
    public void execute(Runnable completion) {
        boolean aborted = !tryCommit();
        if (aborted) {
            runtime.resumer().resume(completion, nested);
        } else if (callerSteps != null) {
            callerSteps.add(() -> runCompletion(completion));
        } else {
            runtime.resumer().resume(() -> completeAndResume(completion), nested);
        }
    }

    private void completeAndResume(Runnable completion) {
        completing = Thread.currentThread();
        runCompletion(completion);
        completing = null;
        if (received) {
            resume();
        }
    }

    private void runCompletion(Runnable completion) {
        try {
            completion.run();
        } catch (Throwable e) {
            decide(null, e);
        }
    }

    private void decide(@Nullable T value, @Nullable Throwable error) {
        if (STATE.getAndSet(this, State.DECIDED) != State.DECIDED) {
            handOver(value, error);
        }
    }

    @Override
    public boolean abort(MpiException reason) {
        if (!STATE.compareAndSet(this, State.OPEN, State.DECIDED)) {
            return false;
        }
        CompletableFuture<T> started = work;
        if (started != null) {
            started.cancel(true);
        }
        handOver(null, reason);
        return true;
    }

    private void resume() {
        try {
            complete(false);
        } catch (Throwable e) {
            LOG.warn("the callback of exchange {} failed", exchange.getExchangeId(), e);
        }
    }

    private void handOver(@Nullable T value, @Nullable Throwable error) {
        result = value;
        failure = error;
        if (callerSteps != null) {
            callerSteps.add(() -> received = true);
        } else if (Thread.currentThread().equals(completing)) {
            received = true;
        } else {
            runtime.resumer().resume(this::resume, nested);
        }
    }

    private void awaitDecision(BlockingQueue<Runnable> steps) {
        boolean interrupted = false;
        while (!received) {
            try {
                steps.take().run();
            } catch (InterruptedException e) {
                interrupted = true;
                abort(new MpiException("interrupted while waiting for " + producer.getEndpoint(), e));
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    @SuppressWarnings("NullAway") // the result is null only where the producer's own future says so
    private void complete(boolean synchronously) {
        runtime.inFlight().release(this);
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
                ? new WorkCancelledException("the work of " + producer.getEndpoint() + " was cancelled")
                : cause;
    }
}
