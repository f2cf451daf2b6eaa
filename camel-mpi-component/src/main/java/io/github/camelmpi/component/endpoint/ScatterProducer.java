package io.github.camelmpi.component.endpoint;

import io.github.camelmpi.component.MpiHeaders;
import io.github.camelmpi.world.Scatter;
import io.github.camelmpi.world.TaskSpec;
import io.github.camelmpi.world.World;
import java.util.concurrent.CompletableFuture;
import org.apache.camel.Exchange;
import org.apache.camel.Message;

/** {@code mpi:scatter}: one task per element, and one body for all their results. */
final class ScatterProducer extends MpiProducer<Gathering> {

    ScatterProducer(OperationEndpoint endpoint) {
        super(endpoint);
    }

    @Override
    protected CompletableFuture<Gathering> start(Exchange exchange) {
        World world = world();
        TaskSpec task = task(exchange);
        Gathering gathering = getEndpoint().results(exchange).gathering();
        Elements elements = getEndpoint().elements(exchange);
        CompletableFuture<Gathering> gathered = inBackground(() -> gather(world, task, elements, gathering));
        gathered.whenComplete((result, error) -> {
            // Work that is cancelled while it waits for a thread never gets to close them.
            if (gathered.isCancelled()) {
                elements.close();
            }
        });
        return gathered;
    }

    private static Gathering gather(World world, TaskSpec task, Elements elements, Gathering gathering)
            throws InterruptedException {
        try (elements;
                Scatter scatter = world.scatter(task, elements, gathering.order())) {
            while (scatter.hasNext()) {
                gathering.add(scatter.next());
                // A scatter that never has to wait would never notice.
                if (Thread.interrupted()) {
                    throw new InterruptedException("the scatter was cancelled");
                }
            }
        }
        return gathering;
    }

    @Override
    protected void finish(Exchange exchange, Gathering gathering) {
        Message message = exchange.getMessage();
        message.setBody(gathering.body());
        message.setHeader(MpiHeaders.COUNT, gathering.count());
        message.setHeader(MpiHeaders.FAILURES, gathering.failures());
    }
}
