package io.github.camelmpi.component.endpoint;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.WorkCancelledException;
import io.github.camelmpi.component.MpiHeaders;
import org.apache.camel.Exchange;
import org.apache.camel.support.DefaultProducer;

/** {@code mpi:cancel}: fails the exchanges that wait for a task, under a key, or both. The body says how many. */
final class CancelProducer extends DefaultProducer {

    private final OperationEndpoint endpoint;

    CancelProducer(OperationEndpoint endpoint) {
        super(endpoint);
        this.endpoint = endpoint;
    }

    @Override
    public void process(Exchange exchange) {
        String task = endpoint.getTask();
        String key = Abortable.keyOf(exchange);
        if (task == null && key == null) {
            throw new InvalidInputException(
                    "mpi:cancel needs the header " + MpiHeaders.KEY + ", or a task as in mpi:cancel:score");
        }
        String what = (task == null ? "the work" : "task " + task) + (key == null ? "" : " with key " + key);
        int cancelled = endpoint.traffic()
                .calls()
                .abort(
                        work -> (task == null || task.equals(work.endpoint().getTask()))
                                && (key == null || key.equals(work.key())),
                        () -> new WorkCancelledException(what + " was cancelled"));
        exchange.getMessage().setBody(cancelled);
    }
}
