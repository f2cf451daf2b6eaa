package io.github.camelmpi.component;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.WriteResult;
import io.github.camelmpi.component.hdf5.DatasetOption;
import io.github.camelmpi.component.hdf5.Hdf5Options;
import io.github.camelmpi.hdf5.Hdf5Tasks;
import io.github.camelmpi.hdf5.request.ReadRequest;
import io.github.camelmpi.world.GroupRun;
import io.github.camelmpi.world.TaskSpec;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;

/** {@code mpi:read}: every rank runs the task on its rows of a dataset. */
final class ReadProducer extends AllProducer {

    private final PathOption fileName;
    private final DatasetOption dataset;

    ReadProducer(TaskBinding binding, Hdf5Options options) {
        super(binding);
        CamelContext context = getEndpoint().getCamelContext();
        fileName = new PathOption("file", options.getFile(), options.getDirectory(), context);
        String given = options.getDataset();
        if (given == null || given.isBlank()) {
            throw new InvalidInputException("mpi:read needs the option dataset");
        }
        dataset = new DatasetOption(given, context);
    }

    @Override
    GroupRun run(Exchange exchange) {
        TaskSpec task = binding.spec(exchange);
        // A read often follows a write, whose result is no input.
        Object input = exchange.getMessage().getBody() instanceof WriteResult ? null : TaskBinding.input(exchange);
        ReadRequest request =
                new ReadRequest(task.name(), fileName.onRanks(exchange, binding.world()), dataset.of(exchange), input);
        return binding.world().all(task.withRunner(Hdf5Tasks.READ), request);
    }
}
