package io.github.camelmpi.component;

import io.github.camelmpi.api.WorkCancelledException;
import io.github.camelmpi.world.Scatter;
import java.util.Iterator;
import java.util.stream.BaseStream;
import org.apache.camel.Exchange;
import org.apache.camel.support.DefaultProducer;
import org.apache.camel.support.SynchronizationAdapter;

/** {@code mpi:scatter} with {@code stream}: the body becomes an iterator, and whoever reads it sets the pace. */
final class StreamProducer extends DefaultProducer {

    private final TaskBinding binding;
    private final ScatterOptions options;
    private final Scatter.Order order;

    StreamProducer(TaskBinding binding, ScatterOptions options, Scatter.Order order) {
        super(binding.endpoint());
        this.options = options;
        this.binding = binding;
        this.order = order;
    }

    @Override
    public void process(Exchange exchange) throws InterruptedException {
        ResultStream results = new ResultStream(binding, exchange, options.prepare(binding, exchange), order);
        exchange.getMessage().setBody(results);
        exchange.getExchangeExtension().addOnCompletion(new SynchronizationAdapter() {
            @Override
            public void onDone(Exchange done) {
                // A reply that is still lazy goes to a caller who has yet to read it.
                Object reply = done.getMessage().getBody();
                if (done.isFailed() || !(reply instanceof Iterator || reply instanceof BaseStream)) {
                    results.abort(new WorkCancelledException(results + " were not read before their exchange ended"));
                }
            }
        });
    }
}
