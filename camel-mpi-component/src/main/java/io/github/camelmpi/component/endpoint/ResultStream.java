package io.github.camelmpi.component.endpoint;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.world.Scatter;
import java.io.Closeable;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/** A scatter's results, for one thread to read. It closes itself at its end and when it throws. */
final class ResultStream implements Iterator<@Nullable Object>, Closeable, Abortable {

    private final OperationEndpoint endpoint;
    private final @Nullable String key;
    private final Results results;
    private final Calls calls;
    private final Elements elements;
    private final Scatter scatter;
    private final AtomicBoolean closed = new AtomicBoolean();
    private volatile @Nullable MpiException abortedBy;

    private ResultStream(OperationEndpoint endpoint, Exchange exchange, Elements elements, Scatter.Order order) {
        this.endpoint = endpoint;
        this.key = Abortable.keyOf(exchange);
        this.results = endpoint.results(exchange);
        this.calls = endpoint.traffic().calls();
        this.elements = elements;
        this.scatter = endpoint.getComponent().world().scatter(endpoint.taskFor(exchange), elements, order);
    }

    static ResultStream open(OperationEndpoint endpoint, Exchange exchange, Scatter.Order order) {
        Elements elements = endpoint.elements(exchange);
        ResultStream stream;
        try {
            stream = new ResultStream(endpoint, exchange, elements, order);
        } catch (RuntimeException e) {
            elements.close();
            throw e;
        }
        try {
            stream.calls.track(stream);
        } catch (RuntimeException e) {
            stream.close();
            throw e;
        }
        return stream;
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
    public OperationEndpoint endpoint() {
        return endpoint;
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
            calls.forget(this);
            scatter.close();
            elements.close();
        }
    }

    @Override
    public String toString() {
        return "the results of " + endpoint;
    }
}
