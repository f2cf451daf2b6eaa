package io.github.camelmpi.component.hdf5;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.WriteResult;
import io.github.camelmpi.component.PathOption;
import io.github.camelmpi.component.endpoint.MpiProducer;
import io.github.camelmpi.component.endpoint.OperationEndpoint;
import io.github.camelmpi.hdf5.Hdf5Tasks;
import io.github.camelmpi.hdf5.request.ReadRequest;
import io.github.camelmpi.world.Outcome;
import io.github.camelmpi.world.TaskSpec;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.camel.Exchange;

/** {@code mpi:read}: every rank runs the task on its rows of a dataset. */
public final class ReadProducer extends MpiProducer<List<Outcome>> {

    private final PathOption fileName;
    private final DatasetOption dataset;

    public ReadProducer(OperationEndpoint endpoint) {
        super(endpoint);
        fileName = new PathOption(
                "file", endpoint.getHdf5().getFile(), endpoint.getHdf5().getDirectory(), endpoint.getCamelContext());
        String given = endpoint.getHdf5().getDataset();
        if (given == null || given.isBlank()) {
            throw new InvalidInputException("mpi:read needs the option dataset");
        }
        dataset = new DatasetOption(given, endpoint.getCamelContext());
    }

    @Override
    protected CompletableFuture<List<Outcome>> start(Exchange exchange) {
        TaskSpec task = task(exchange);
        // A read often follows a write, whose result is no input.
        Object input = exchange.getMessage().getBody() instanceof WriteResult ? null : input(exchange);
        ReadRequest order = new ReadRequest(task.name(), fileName.of(exchange), dataset.of(exchange), input);
        return outcomes(world().all(task.withRunner(Hdf5Tasks.READ), order.encode()));
    }

    @Override
    protected void finish(Exchange exchange, List<Outcome> outcomes) {
        finishGroup(exchange, outcomes);
    }
}
