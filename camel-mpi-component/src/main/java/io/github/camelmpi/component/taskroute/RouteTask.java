package io.github.camelmpi.component.taskroute;

import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.component.MpiHeaders;
import io.github.camelmpi.component.exchange.Bodies;
import io.github.camelmpi.component.exchange.HeaderPropagation;
import io.github.camelmpi.wire.payload.Headers;
import java.util.Objects;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePattern;
import org.apache.camel.Message;
import org.apache.camel.Processor;
import org.apache.camel.spi.HeaderFilterStrategy;
import org.apache.camel.support.DefaultConsumer;
import org.jspecify.annotations.Nullable;

/** Runs a route as a task, on the rank's task thread: the input is its body, and its last body the result. */
final class RouteTask extends DefaultConsumer implements Task<@Nullable Object, @Nullable Object> {

    private final String name;
    private final HeaderFilterStrategy filter;

    RouteTask(Endpoint endpoint, Processor route, String name, HeaderFilterStrategy filter) {
        super(endpoint, route);
        this.name = name;
        this.filter = filter;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    @SuppressWarnings("NullAway") // it does not see that the result type of this task is nullable
    public @Nullable Object run(@Nullable Object input, TaskContext context) throws Exception {
        Exchange exchange = createExchange(false);
        try {
            exchange.setPattern(ExchangePattern.InOut);
            fill(exchange, input, context);
            // The unit of work outlasts the route, whose last body may be a stream that closes with it.
            createUoW(exchange);
            try {
                getProcessor().process(exchange);
                return result(exchange, context);
            } finally {
                doneUoW(exchange);
            }
        } finally {
            releaseExchange(exchange, false);
        }
    }

    private void fill(Exchange exchange, @Nullable Object input, TaskContext context) {
        Message message = exchange.getMessage();
        message.setBody(input);
        HeaderPropagation.setIncoming(context.headers(), exchange, filter);
        if (context.headers().containsKey(Headers.CHARSET)) {
            exchange.setProperty(Exchange.CHARSET_NAME, Headers.charset(context.headers()));
        }
        message.setHeader(MpiHeaders.RANK, context.rank());
        message.setHeader(MpiHeaders.HOST, context.host());
        message.setHeader(MpiHeaders.ATTEMPT, context.attempt());
        message.setHeader(MpiHeaders.SIZE, context.communicator().size());
        message.setHeader(MpiHeaders.CONTEXT, context);
    }

    private @Nullable Object result(Exchange exchange, TaskContext context) throws Exception {
        Exception failure = exchange.getException();
        if (failure != null) {
            throw failure;
        }
        HeaderPropagation.outgoing(exchange, filter).forEach((header, value) -> {
            if (!Objects.deepEquals(value, context.headers().get(header))) {
                context.resultHeaders().put(header, value);
            }
        });
        return Bodies.toPayload(exchange.getMessage().getBody(), exchange);
    }

    /** The context stops the route. */
    @Override
    public void close() {}
}
