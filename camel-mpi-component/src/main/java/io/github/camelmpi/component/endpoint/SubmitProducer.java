package io.github.camelmpi.component.endpoint;

import io.github.camelmpi.component.MpiHeaders;
import io.github.camelmpi.component.exchange.TravellingHeaders;
import io.github.camelmpi.world.Outcome;
import java.util.concurrent.CompletableFuture;
import org.apache.camel.Exchange;
import org.apache.camel.Message;

/** {@code mpi:submit}: the body is one input. */
final class SubmitProducer extends MpiProducer<Outcome> {

    SubmitProducer(OperationEndpoint endpoint) {
        super(endpoint);
    }

    @Override
    protected CompletableFuture<Outcome> start(Exchange exchange) {
        // The world's thread only queues the call, which is the one hand-off of an exchange.
        return world().submit(task(exchange), input(exchange), Runnable::run);
    }

    @Override
    protected void finish(Exchange exchange, Outcome outcome) {
        Message message = exchange.getMessage();
        message.setHeader(MpiHeaders.RANK, outcome.rank());
        message.setHeader(MpiHeaders.HOST, outcome.host());
        message.setHeader(MpiHeaders.ATTEMPT, outcome.attempt());
        message.setHeader(MpiHeaders.DURATION_NANOS, outcome.durationNanos());
        message.setBody(getEndpoint().results(exchange).of(outcome));
        if (outcome instanceof Outcome.Success success) {
            TravellingHeaders.arrive(success.headers(), exchange, getEndpoint().headerFilter());
        }
    }
}
