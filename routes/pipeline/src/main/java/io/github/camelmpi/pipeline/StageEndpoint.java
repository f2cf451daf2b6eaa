package io.github.camelmpi.pipeline;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.support.program.TrialVariables;
import io.github.camelmpi.world.TaskSpec;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.apache.camel.AsyncProducer;
import org.apache.camel.CamelContext;
import org.apache.camel.Component;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.ExtendedCamelContext;
import org.apache.camel.spi.ReactiveExecutor;
import org.apache.camel.spi.ShutdownPrepared;
import org.apache.camel.support.service.ServiceHelper;
import org.apache.camel.support.service.ServiceSupport;
import org.jspecify.annotations.Nullable;

/** An endpoint that a pipeline calls and waits for. It starts and stops with the pipeline's route. */
final class StageEndpoint extends ServiceSupport implements ShutdownPrepared {

    private final Endpoint endpoint;
    private final AsyncProducer producer;

    StageEndpoint(Endpoint endpoint) throws Exception {
        this.endpoint = endpoint;
        producer = endpoint.createAsyncProducer();
    }

    /**
     * A stage on an endpoint of its own. Paths go in as objects, where they need no escaping.
     *
     * @param query the user's further options, as in a URI
     */
    static StageEndpoint of(CamelContext context, String uri, Optional<String> query, Map<String, Object> options)
            throws Exception {
        return new StageEndpoint(create(context, uri, query, options));
    }

    static Endpoint create(CamelContext context, String uri, Optional<String> query, Map<String, Object> options)
            throws Exception {
        Component component = Objects.requireNonNull(context.getComponent(uri.substring(0, uri.indexOf(':'))));
        String full = uri + query.map(text -> "?" + text).orElse("");
        return Objects.requireNonNull(component.createEndpoint(full, options));
    }

    Endpoint endpoint() {
        return endpoint;
    }

    /** Sends a body, and returns the answer or throws the failure. It gives up when the route has been stopped. */
    @Nullable
    Object call(@Nullable Object body, Map<String, Object> headers) throws Exception {
        return call(endpoint.createExchange(), body, headers);
    }

    /** The same for a task, whose options it first changes. */
    @Nullable
    Object callTask(Object body, UnaryOperator<TaskSpec> change) throws Exception {
        Exchange exchange = endpoint.createExchange();
        exchange.setProperty(TrialVariables.STAGE_PROPERTY, change);
        return call(exchange, body, Map.of());
    }

    private @Nullable Object call(Exchange exchange, @Nullable Object body, Map<String, Object> headers)
            throws Exception {
        exchange.getMessage().setBody(body);
        exchange.getMessage().getHeaders().putAll(headers);
        CountDownLatch done = new CountDownLatch(1);
        producer.process(exchange, synchronous -> done.countDown());
        // A direct: route's steps are queued for this very thread, so it must run them while it waits.
        ExtendedCamelContext camel = exchange.getContext().getCamelContextExtension();
        ReactiveExecutor queued = camel.getReactiveExecutor();
        while (!done.await(queued.executeFromQueue() ? 0 : 100, TimeUnit.MILLISECONDS)) {
            if (isStopped()) {
                throw new MpiException("the route stopped before " + endpoint.getEndpointBaseUri() + " had finished");
            }
        }
        if (exchange.getException() != null) {
            throw exchange.getException();
        }
        return exchange.getMessage().getBody();
    }

    @Override
    public void prepareShutdown(boolean suspendOnly, boolean forced) {
        if (producer instanceof ShutdownPrepared prepared) {
            prepared.prepareShutdown(suspendOnly, forced);
        }
    }

    @Override
    protected void doInit() {
        ServiceHelper.initService(endpoint, producer);
    }

    @Override
    protected void doStart() {
        ServiceHelper.startService(endpoint, producer);
    }

    @Override
    protected void doStop() {
        ServiceHelper.stopService(producer);
    }
}
