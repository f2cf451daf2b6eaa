package io.github.camelmpi.component.endpoint;

import io.github.camelmpi.world.Outcome;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.camel.Exchange;

/** {@code mpi:all}: every rank runs the task on the body. */
final class AllProducer extends MpiProducer<List<Outcome>> {

    AllProducer(OperationEndpoint endpoint) {
        super(endpoint);
    }

    @Override
    protected CompletableFuture<List<Outcome>> start(Exchange exchange) {
        return outcomes(world().all(task(exchange), input(exchange)));
    }

    @Override
    protected void finish(Exchange exchange, List<Outcome> outcomes) {
        finishGroup(exchange, outcomes);
    }
}
