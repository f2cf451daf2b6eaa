package io.github.camelmpi.component;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.WorkCancelledException;
import org.apache.camel.Exchange;
import org.apache.camel.support.DefaultProducer;

/** {@code mpi:cancel}: fails the exchanges that wait for a task, under a key, or both. The body says how many. */
final class CancelProducer extends DefaultProducer {

    private final TaskBinding binding;

    CancelProducer(TaskBinding binding) {
        super(binding.endpoint());
        this.binding = binding;
    }

    @Override
    public void process(Exchange exchange) {
        String task = binding.task();
        String key = TaskBinding.key(exchange);
        if (task == null && key == null) {
            throw new InvalidInputException(
                    "mpi:cancel needs the header " + MpiHeaders.KEY + ", or a task as in mpi:cancel:score");
        }
        String what = (task == null ? "the work" : "task " + task) + (key == null ? "" : " with key " + key);
        int cancelled = binding.runtime()
                .inFlight()
                .abort(task, key, () -> new WorkCancelledException(what + " was cancelled"));
        exchange.getMessage().setBody(cancelled);
    }
}
