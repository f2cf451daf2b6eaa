package io.github.camelmpi.component;

import io.github.camelmpi.world.TaskSpec;
import io.github.camelmpi.world.World;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.apache.camel.AsyncCallback;
import org.apache.camel.Exchange;
import org.apache.camel.support.DefaultAsyncProducer;
import org.jspecify.annotations.Nullable;

/**
 * What the producers share. A subclass starts work and puts its result into the exchange; this class gives it
 * back-pressure, cancellation, draining, and one callback on a thread that may route.
 *
 * @param <T> the result of the work
 */
public abstract class MpiProducer<T> extends DefaultAsyncProducer {

    private final MpiEndpoint endpoint;
    private final TaskSpec task;

    protected MpiProducer(MpiEndpoint endpoint) {
        super(endpoint);
        this.endpoint = endpoint;
        this.task = endpoint.taskSpec();
    }

    /** Starts the work, on the route's thread. The future is cancelled if the exchange is; any thread may complete it. */
    protected abstract CompletableFuture<T> start(Exchange exchange) throws Exception;

    /** Puts the result into the exchange, on the thread that goes on routing. */
    protected abstract void finish(Exchange exchange, T result) throws Exception;

    @Override
    public boolean process(Exchange exchange, AsyncCallback callback) {
        boolean synchronous = endpoint.isSynchronous() || exchange.isTransacted();
        return new Call<>(this, endpoint.getComponent().traffic(), exchange, callback, synchronous).start();
    }

    @Override
    public final MpiEndpoint getEndpoint() {
        return endpoint;
    }

    protected final World world() {
        return endpoint.getComponent().world();
    }

    /** The endpoint's task and options, with the exchange's application headers. */
    protected final TaskSpec task(Exchange exchange) {
        Map<String, Object> headers = TravellingHeaders.leaving(exchange, endpoint.headerFilter());
        return headers.isEmpty() ? task : task.withHeaders(headers);
    }

    /** The body as a value that can travel. */
    protected final @Nullable Object input(Exchange exchange) {
        return Bodies.input(exchange.getMessage().getBody(), exchange);
    }

    /** Runs work that blocks, off the route's thread. Cancelling the future interrupts it. */
    protected final CompletableFuture<T> inBackground(Callable<T> work) {
        return endpoint.getComponent().traffic().inBackground(work);
    }
}
