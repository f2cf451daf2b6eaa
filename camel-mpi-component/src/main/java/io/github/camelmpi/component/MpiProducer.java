package io.github.camelmpi.component;

import io.github.camelmpi.component.inflight.PendingExchange;
import org.apache.camel.AsyncCallback;
import org.apache.camel.Exchange;
import org.apache.camel.support.DefaultAsyncProducer;
import org.jspecify.annotations.Nullable;

/**
 * A producer whose exchanges wait for the ranks. A subclass starts work and puts its result into the exchange;
 * {@link PendingExchange} gives it back-pressure, cancellation, draining, and one callback on a thread that may route.
 *
 * @param <T> the result of the work
 */
abstract class MpiProducer<T> extends DefaultAsyncProducer implements PendingExchange.Work<T> {

    final TaskBinding binding;

    MpiProducer(TaskBinding binding) {
        super(binding.endpoint());
        this.binding = binding;
    }

    @Override
    public boolean process(Exchange exchange, AsyncCallback callback) {
        boolean synchronous = binding.synchronous() || exchange.isTransacted();
        return new PendingExchange<>(
                        this, binding.runtime(), exchange, TaskBinding.key(exchange), callback, synchronous)
                .start();
    }

    @Override
    public @Nullable String task() {
        return binding.task();
    }

    @Override
    public boolean isUrgent(Exchange exchange) {
        return (exchange.getMessage().hasHeaders() && exchange.getMessage().getHeader(MpiHeaders.PRIORITY) != null
                                ? TaskOptions.forExchange(binding.spec(), exchange)
                                : binding.spec())
                        .priority()
                > 0;
    }
}
