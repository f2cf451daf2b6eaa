package io.github.camelmpi.component;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.component.exchange.BodyElements;
import io.github.camelmpi.component.exchange.ResultBinding;
import io.github.camelmpi.component.inflight.Abortable;
import io.github.camelmpi.component.inflight.InFlightExchanges;
import io.github.camelmpi.world.Scatter;
import java.io.Closeable;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/** A scatter's results, for one thread to read. It closes itself at its end and when it throws. */
final class ResultStream implements Iterator<@Nullable Object>, Closeable, Abortable {

    private final TaskBinding binding;
    private final @Nullable String key;
    private final ResultBinding results;
    private final InFlightExchanges inFlight;
    private final BodyElements elements;
    private final Scatter scatter;
    private final AtomicBoolean closed = new AtomicBoolean();
    private volatile @Nullable MpiException abortedBy;

    ResultStream(TaskBinding binding, Exchange exchange, ScatterOptions.Start start, Scatter.Order order)
            throws InterruptedException {
        this.binding = binding;
        this.key = TaskBinding.key(exchange);
        this.results = binding.results(exchange);
        this.inFlight = binding.runtime().inFlight();
        this.elements = binding.elements(exchange);
        try {
            this.scatter = start.with(elements, order);
        } catch (RuntimeException | InterruptedException e) {
            elements.close();
            throw e;
        }
        try {
            inFlight.track(this);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    @Override
    public boolean hasNext() {
        try {
            if (!closed.get() && scatter.hasNext()) {
                return true;
            }
        } catch (RuntimeException e) {
            throw failure(e);
        }
        close();
        // Ending quietly would pass part of the results off as all of them.
        MpiException reason = abortedBy;
        if (reason != null) {
            throw reason;
        }
        return false;
    }

    @Override
    public @Nullable Object next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        try {
            return results.of(scatter.next());
        } catch (RuntimeException e) {
            throw failure(e);
        }
    }

    private RuntimeException failure(RuntimeException thrown) {
        close();
        MpiException reason = abortedBy;
        return reason != null ? reason : thrown;
    }

    @Override
    public @Nullable String key() {
        return key;
    }

    @Override
    public @Nullable String task() {
        return binding.task();
    }

    @Override
    public boolean abort(MpiException reason) {
        if (closed.get()) {
            return false;
        }
        abortedBy = reason;
        close();
        return true;
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            inFlight.forget(this);
            scatter.close();
            elements.close();
        }
    }

    @Override
    public String toString() {
        return "the results of " + binding.endpoint();
    }
}
