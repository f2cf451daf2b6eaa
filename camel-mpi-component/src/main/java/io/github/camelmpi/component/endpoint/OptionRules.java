package io.github.camelmpi.component.endpoint;

import static io.github.camelmpi.component.endpoint.Operation.ALL;
import static io.github.camelmpi.component.endpoint.Operation.READ;
import static io.github.camelmpi.component.endpoint.Operation.SCATTER;
import static io.github.camelmpi.component.endpoint.Operation.SUBMIT;
import static io.github.camelmpi.component.endpoint.Operation.WRITE;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.component.hdf5.Hdf5Options;
import java.util.List;
import java.util.stream.Collectors;

/** Refuses options that an endpoint would otherwise ignore. */
final class OptionRules {

    private final OperationEndpoint endpoint;

    private OptionRules(OperationEndpoint endpoint) {
        this.endpoint = endpoint;
    }

    static void check(OperationEndpoint endpoint) {
        OptionRules rules = new OptionRules(endpoint);
        boolean reduces = endpoint.getReduce() != null;
        boolean streams = endpoint.getStream() != null;
        rules.only("reduce", reduces, SCATTER, ALL, READ);
        rules.only("stream", streams, SCATTER);
        rules.only("failFast", !endpoint.isFailFast(), SCATTER);
        rules.only("ranksPerTask", endpoint.getRanksPerTask() != 1, SUBMIT, SCATTER);
        rules.only("replay", endpoint.isReplay(), ALL, WRITE, READ);
        rules.only("resultType", endpoint.getResultType() != null, SUBMIT, SCATTER, ALL, READ);
        rules.checkHdf5(endpoint.getHdf5());
        Integer retries = endpoint.getRetries();
        if (endpoint.isAtMostOnce() && retries != null && retries > 0) {
            throw new InvalidInputException("atMostOnce contradicts retries: a retry would run the task again");
        }
        if (reduces && streams) {
            throw new InvalidInputException("reduce contradicts stream: one gives a single value, the other many");
        }
        if (reduces && !endpoint.isFailFast()) {
            throw new InvalidInputException("reduce contradicts failFast=false: a failure cannot be reduced");
        }
    }

    private void checkHdf5(Hdf5Options given) {
        Hdf5Options unset = new Hdf5Options();
        only("file", given.getFile() != null, WRITE, READ);
        only("directory", given.getDirectory() != null, WRITE, READ);
        only("dataset", given.getDataset() != null, WRITE, READ);
        only("fileExist", given.getFileExist() != unset.getFileExist(), WRITE);
        only("sync", given.isSync() != unset.isSync(), WRITE);
        only("collective", given.isCollective() != unset.isCollective(), WRITE);
        only("textWidth", given.getTextWidth() != unset.getTextWidth(), WRITE);
        only("blockSize", given.getBlockSize() != unset.getBlockSize(), WRITE);
        only("types", !given.getTypes().isEmpty(), WRITE);
        only("hints", !given.getHints().isEmpty(), WRITE);
    }

    private void only(String option, boolean given, Operation... allowed) {
        List<Operation> operations = List.of(allowed);
        if (given && !operations.contains(endpoint.getOperation())) {
            throw new InvalidInputException(option + " does not apply to mpi:"
                    + endpoint.getOperation().word() + ", only to "
                    + operations.stream().map(Operation::word).collect(Collectors.joining(", ")));
        }
    }
}
