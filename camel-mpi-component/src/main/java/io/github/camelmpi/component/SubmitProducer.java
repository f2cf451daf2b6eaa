package io.github.camelmpi.component;

import io.github.camelmpi.component.inflight.PendingExchange;
import io.github.camelmpi.world.Outcome;
import java.util.concurrent.CompletableFuture;
import org.apache.camel.Exchange;
import org.apache.camel.Message;

/** {@code mpi:submit}: the body is one input. */
final class SubmitProducer extends MpiProducer<Outcome> {

    SubmitProducer(TaskBinding binding) {
        super(binding);
    }

    @Override
    public CompletableFuture<Outcome> start(Exchange exchange, PendingExchange<?> pending) {
        return binding.world().submit(binding.spec(exchange), TaskBinding.input(exchange), pending);
    }

    @Override
    public void finish(Exchange exchange, Outcome outcome) {
        describe(outcome, exchange.getMessage());
        exchange.getMessage().setBody(binding.results(exchange).of(outcome));
        binding.copyHeaders(outcome, exchange);
    }

    static void describe(Outcome outcome, Message message) {
        message.setHeader(MpiHeaders.RANK, outcome.rank());
        message.setHeader(MpiHeaders.HOST, outcome.host());
        message.setHeader(MpiHeaders.ATTEMPT, outcome.attempt());
        message.setHeader(MpiHeaders.DURATION_NANOS, outcome.durationNanos());
    }
}
