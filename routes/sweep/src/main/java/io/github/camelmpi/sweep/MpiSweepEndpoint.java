package io.github.camelmpi.sweep;

import io.github.camelmpi.api.InvalidInputException;
import org.apache.camel.Category;
import org.apache.camel.Consumer;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.spi.Metadata;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriPath;
import org.apache.camel.support.DefaultEndpoint;

/** Search for the parameters that minimise a task's result, with a trial on every MPI rank. */
@UriEndpoint(
        firstVersion = "0.1.0",
        scheme = "mpi-sweep",
        title = "MPI Sweep",
        syntax = "mpi-sweep:task",
        producerOnly = true,
        category = Category.CLUSTERING,
        headersClass = SweepHeaders.class)
public class MpiSweepEndpoint extends DefaultEndpoint {

    @UriPath(description = "The objective: a task that takes the parameters and returns a loss.")
    @Metadata(required = true)
    private final String task;

    @UriParam
    private final SweepOptions options = new SweepOptions();

    MpiSweepEndpoint(String uri, MpiSweepComponent component, String task) {
        super(uri, component);
        this.task = task;
    }

    @Override
    public Producer createProducer() {
        return new SweepProducer(this);
    }

    @Override
    public Consumer createConsumer(Processor processor) {
        throw new InvalidInputException("mpi-sweep cannot start a route; to receive its trials, set trialEndpoint");
    }

    public String getTask() {
        return task;
    }

    public SweepOptions getOptions() {
        return options;
    }
}
