package io.github.camelmpi.component.endpoint;

import io.github.camelmpi.component.MpiHeaders;
import io.github.camelmpi.component.exchange.Bodies;
import io.github.camelmpi.component.exchange.TravellingHeaders;
import io.github.camelmpi.world.GroupRun;
import io.github.camelmpi.world.Outcome;
import io.github.camelmpi.world.TaskSpec;
import io.github.camelmpi.world.World;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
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

    private final OperationEndpoint endpoint;

    protected MpiProducer(OperationEndpoint endpoint) {
        super(endpoint);
        this.endpoint = endpoint;
    }

    /** Starts the work, on the route's thread. The future is cancelled if the exchange is; any thread may complete it. */
    protected abstract CompletableFuture<T> start(Exchange exchange) throws Exception;

    /** Puts the result into the exchange, on the thread that goes on routing. */
    protected abstract void finish(Exchange exchange, T result) throws Exception;

    @Override
    public boolean process(Exchange exchange, AsyncCallback callback) {
        boolean synchronous = endpoint.isSynchronous() || exchange.isTransacted();
        return new Call<>(this, endpoint.traffic(), exchange, callback, synchronous).start();
    }

    @Override
    public final OperationEndpoint getEndpoint() {
        return endpoint;
    }

    protected final World world() {
        return endpoint.getComponent().world();
    }

    /** The endpoint's task and options, with the exchange's application headers. */
    protected final TaskSpec task(Exchange exchange) {
        return endpoint.taskFor(exchange);
    }

    /** The body as a value that can travel. */
    protected final @Nullable Object input(Exchange exchange) {
        return Bodies.toPayload(exchange.getMessage().getBody(), exchange);
    }

    /** Every rank's outcome, or the first cause if one failed. Cancelling the future cancels the run. */
    protected static CompletableFuture<List<Outcome>> outcomes(GroupRun run) {
        CompletableFuture<List<Outcome>> outcomes = new CompletableFuture<>();
        CompletableFuture.allOf(run.outcomes().toArray(CompletableFuture<?>[]::new))
                .thenCompose(ended -> run.results())
                .whenComplete((results, error) -> {
                    if (error == null) {
                        outcomes.complete(run.outcomes().stream()
                                .map(CompletableFuture::join)
                                .toList());
                    } else {
                        outcomes.completeExceptionally(error);
                    }
                });
        outcomes.whenComplete((result, error) -> {
            if (outcomes.isCancelled()) {
                run.results().cancel(true);
            }
        });
        return outcomes;
    }

    /** Makes the body the ranks' results, or their reduction. Where ranks send the same header, the first one's counts. */
    protected final void finishGroup(Exchange exchange, List<Outcome> outcomes) {
        Gathering gathering = endpoint.results(exchange).gathering();
        outcomes.forEach(gathering::add);
        exchange.getMessage().setBody(gathering.body());
        exchange.getMessage().setHeader(MpiHeaders.SIZE, outcomes.size());
        for (int place = outcomes.size() - 1; place >= 0; place--) {
            if (outcomes.get(place) instanceof Outcome.Success success) {
                TravellingHeaders.arrive(success.headers(), exchange, endpoint.headerFilter());
            }
        }
    }

    /**
     * For {@link #start}: a step for the work to take before an effect that cannot be undone. It throws if the exchange
     * has been cancelled or stopped; after it, neither can fail the exchange.
     */
    protected final Runnable commitOf(Exchange exchange) {
        return endpoint.traffic().calls().of(exchange).orElseThrow(CancellationException::new)::commit;
    }

    /** Runs work that blocks, off the route's thread. Cancelling the future interrupts it. */
    protected final CompletableFuture<T> inBackground(Callable<T> work) {
        return endpoint.traffic().inBackground(work);
    }
}
