package io.github.camelmpi.component;

import io.github.camelmpi.component.exchange.BodyElements;
import io.github.camelmpi.component.exchange.ResultCollector;
import io.github.camelmpi.component.inflight.PendingExchange;
import io.github.camelmpi.world.Scatter;
import java.util.concurrent.CompletableFuture;
import org.apache.camel.Exchange;
import org.apache.camel.Message;

/** {@code mpi:scatter}: one task per element, and one body for all their results. */
final class ScatterProducer extends MpiProducer<ResultCollector> {

    private final ScatterOptions options;

    ScatterProducer(TaskBinding binding, ScatterOptions options) {
        super(binding);
        this.options = options;
    }

    @Override
    public CompletableFuture<ResultCollector> start(Exchange exchange, PendingExchange<?> pending) {
        ScatterOptions.Start start = options.prepare(binding, exchange);
        ResultCollector collector = new ResultCollector(binding.results(exchange));
        BodyElements elements = binding.elements(exchange);
        CompletableFuture<ResultCollector> collected =
                binding.runtime().inBackground(() -> collect(start, elements, collector));
        collected.whenComplete((result, error) -> {
            // Work that is cancelled while it waits for a thread never gets to close them.
            if (collected.isCancelled()) {
                elements.close();
            }
        });
        return collected;
    }

    private static ResultCollector collect(ScatterOptions.Start start, BodyElements elements, ResultCollector collector)
            throws InterruptedException {
        try (elements;
                Scatter scatter = start.with(elements, collector.order())) {
            while (scatter.hasNext()) {
                collector.addNext(scatter);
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
