package io.github.camelmpi.it.component;

import io.github.camelmpi.component.MpiComponent;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.camel.AsyncProducer;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.RuntimeCamelException;
import org.apache.camel.builder.LambdaRouteBuilder;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.DefaultExchange;

/** A Camel context around a component, and short ways to send to it. */
final class Routing implements AutoCloseable {

    static final Duration PATIENCE = Duration.ofMinutes(1);

    private final DefaultCamelContext context = new DefaultCamelContext();
    private final Map<String, AsyncProducer> producers = new ConcurrentHashMap<>();
    private ProducerTemplate template;

    Routing(MpiComponent component) {
        context.addComponent("mpi", component);
    }

    CamelContext context() {
        return context;
    }

    Routing start() {
        context.start();
        template = context.createProducerTemplate();
        return this;
    }

    Routing add(LambdaRouteBuilder routes) throws Exception {
        RouteBuilder.addRoutes(context, routes);
        return this;
    }

    ProducerTemplate template() {
        return template;
    }

    /** The reply's body, or the exchange's own exception, thrown. */
    Object request(String uri, Object body) throws Exception {
        Exchange reply = exchange(uri, body, Map.of());
        if (reply.getException() != null) {
            throw reply.getException();
        }
        return reply.getMessage().getBody();
    }

    Exchange exchange(String uri, Object body, Map<String, Object> headers) throws Exception {
        return await(send(uri, body, headers));
    }

    CompletableFuture<Exchange> send(String uri, Object body) {
        return send(uri, body, Map.of());
    }

    /** Routes on this thread as far as the first asynchronous step, as a consumer does. */
    CompletableFuture<Exchange> send(String uri, Object body, Map<String, Object> headers) {
        Exchange exchange = new DefaultExchange(context);
        exchange.getMessage().setBody(body);
        headers.forEach(exchange.getMessage()::setHeader);
        return producer(uri).processAsync(exchange);
    }

    static Exchange await(CompletableFuture<Exchange> reply) throws Exception {
        return reply.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
    }

    AsyncProducer producer(String uri) {
        return producers.computeIfAbsent(uri, key -> {
            try {
                AsyncProducer producer = context.getEndpoint(uri).createAsyncProducer();
                producer.start();
                return producer;
            } catch (Exception e) {
                throw RuntimeCamelException.wrapRuntimeException(e);
            }
        });
    }

    @Override
    public void close() {
        context.stop();
    }
}
