package io.github.camelmpi.component;

import io.github.camelmpi.component.exchange.BodyElements;
import io.github.camelmpi.component.exchange.ResultCollector;
import io.github.camelmpi.component.inflight.PendingExchange;
import io.github.camelmpi.world.Scatter;
import io.github.camelmpi.world.TaskSpec;
import io.github.camelmpi.world.World;
import java.util.concurrent.CompletableFuture;
import org.apache.camel.Exchange;
import org.apache.camel.Message;

/** {@code mpi:scatter}: one task per element, and one body for all their results. */
final class ScatterProducer extends MpiProducer<ResultCollector> {

    ScatterProducer(TaskBinding binding) {
        super(binding);
    }

    @Override
    public CompletableFuture<ResultCollector> start(Exchange exchange, PendingExchange<?> pending) {
        World world = binding.world();
        TaskSpec task = binding.spec(exchange);
        ResultCollector collector = new ResultCollector(binding.results(exchange));
        BodyElements elements = binding.elements(exchange);
        CompletableFuture<ResultCollector> collected =
                binding.runtime().inBackground(() -> collect(world, task, elements, collector));
        collected.whenComplete((result, error) -> {
            // Work that is cancelled while it waits for a thread never gets to close them.
            if (collected.isCancelled()) {
                elements.close();
            }
        });
        return collected;
    }

    private static ResultCollector collect(World world, TaskSpec task, BodyElements elements, ResultCollector collector)
            throws InterruptedException {
        try (elements;
                Scatter scatter = world.scatter(task, elements, collector.order())) {
            while (scatter.hasNext()) {
                collector.add(scatter.next());
                // A scatter that never has to wait would never notice.
                if (Thread.interrupted()) {
                    throw new InterruptedException("the scatter was cancelled");
                }
            }
        }
        return collector;
    }

    @Override
    public void finish(Exchange exchange, ResultCollector collector) {
        Message message = exchange.getMessage();
        message.setBody(collector.body());
        message.setHeader(MpiHeaders.COUNT, collector.count());
        message.setHeader(MpiHeaders.FAILURES, collector.failures());
    }
}
