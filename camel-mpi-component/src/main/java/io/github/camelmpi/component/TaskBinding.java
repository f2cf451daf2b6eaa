package io.github.camelmpi.component;

import io.github.camelmpi.component.exchange.Bodies;
import io.github.camelmpi.component.exchange.BodyElements;
import io.github.camelmpi.component.exchange.BodyElements.JsonMode;
import io.github.camelmpi.component.exchange.HeaderPropagation;
import io.github.camelmpi.component.exchange.ResultBinding;
import io.github.camelmpi.component.inflight.ProducerRuntime;
import io.github.camelmpi.support.program.TrialVariables;
import io.github.camelmpi.wire.payload.Headers;
import io.github.camelmpi.world.Outcome;
import io.github.camelmpi.world.TaskSpec;
import io.github.camelmpi.world.World;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.spi.HeaderFilterStrategy;
import org.jspecify.annotations.Nullable;

/**
 * How an endpoint's exchanges become tasks, and their outcomes its bodies: all that a producer knows of its endpoint.
 *
 * @param task the name in the URI, which write and cancel can do without
 */
record TaskBinding(
        Endpoint endpoint,
        MpiComponent component,
        @Nullable String task,
        TaskSpec spec,
        ResultBinding results,
        HeaderFilterStrategy headerFilter,
        boolean synchronous,
        @Nullable ProgressSender progress) {

    static @Nullable String key(Exchange exchange) {
        Message message = exchange.getMessage();
        return message.hasHeaders() ? message.getHeader(MpiHeaders.KEY, String.class) : null;
    }

    /** The body as a value that can travel. */
    static @Nullable Object input(Exchange exchange) {
        return Bodies.toPayload(exchange.getMessage().getBody(), exchange);
    }

    World world() {
        return component.world();
    }

    ProducerRuntime runtime() {
        return component.runtime();
    }

    /** The task and its options, with the exchange's application headers. Without any, exchanges share one. */
    TaskSpec spec(Exchange exchange) {
        Map<String, Object> headers = HeaderPropagation.outgoing(exchange, headerFilter);
        String charset = Bodies.charset(exchange);
        if (!charset.equals(Headers.UTF_8)) {
            headers = new HashMap<>(headers);
            headers.put(Headers.CHARSET, charset);
        }
        TaskSpec own = headers.isEmpty() ? spec : spec.withHeaders(headers);
        own = progress == null
                ? own
                : own.withProgressListener(progress.listener(spec.name(), exchange.getExchangeId(), key(exchange)));
        return asStage(TaskOptions.forExchange(own, exchange), exchange);
    }

    @SuppressWarnings("unchecked") // only a pipeline sets the property
    private static TaskSpec asStage(TaskSpec task, Exchange exchange) {
        Object change = exchange.hasProperties() ? exchange.getProperty(TrialVariables.STAGE_PROPERTY) : null;
        return change == null ? task : ((UnaryOperator<TaskSpec>) change).apply(task);
    }

    ResultBinding results(Exchange exchange) {
        return results.inCharset(Bodies.charset(exchange));
    }

    /** The body's elements. The caller closes them. A program gets the numbers of JSON text digit for digit. */
    BodyElements elements(Exchange exchange) {
        boolean program = world().describe(spec.name()).commandLine() != null;
        return new BodyElements(exchange.getMessage().getBody(), exchange, program ? JsonMode.EXACT : JsonMode.DOUBLES);
    }

    void copyHeaders(Outcome outcome, Exchange exchange) {
        if (outcome instanceof Outcome.Success success) {
            HeaderPropagation.setIncoming(success.headers(), exchange, headerFilter);
        }
    }
}
