package io.github.camelmpi.component;

import io.github.camelmpi.world.TaskSpec;
import java.time.Duration;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriParams;
import org.jspecify.annotations.Nullable;

/** The options that say how an endpoint's task runs. The options of an endpoint that runs tasks extend this class. */
@UriParams
public class TaskOptions {

    // The descriptions are not in Javadoc, because Camel's generator has no source for a class of another module.
    @UriParam(
            label = "producer",
            description = "Limits each try of a task, counted from its start on a rank. There is no limit by default.")
    private @Nullable Duration timeout;

    @UriParam(
            label = "producer",
            description = "How long a task needs. Under sbatch it starts only in a job that has that much left.")
    private @Nullable Duration timeRequest;

    @UriParam(
            label = "producer",
            description = "How many more tries a task gets after it has killed its rank. The default is the world's.")
    private @Nullable Integer retries;

    @UriParam(
            label = "producer",
            defaultValue = "0",
            description = "How many more tries a task gets after it has thrown or timed out.")
    private int failureRetries;

    @UriParam(label = "producer", description = "Keeps the work on the ranks of the communicator with this key.")
    private @Nullable String communicator;

    @UriParam(
            label = "producer",
            defaultValue = "1",
            description = "Gives each input or trial its own group of this many ranks, whose first gives the result.")
    private int ranksPerTask = 1;

    /** The task of that name, with these options. */
    public final TaskSpec toTaskSpec(String name) {
        TaskSpec spec = TaskSpec.of(name)
                .withTimeout(getTimeout())
                .withTimeRequest(getTimeRequest())
                .withFailureRetries(getFailureRetries())
                .withCommunicator(getCommunicator())
                .withRanksPerTask(getRanksPerTask());
        Integer given = getRetries();
        return given == null ? spec : spec.withRetries(given);
    }

    public @Nullable Duration getTimeout() {
        return timeout;
    }

    public void setTimeout(@Nullable Duration timeout) {
        this.timeout = timeout;
    }

    public @Nullable Duration getTimeRequest() {
        return timeRequest;
    }

    public void setTimeRequest(@Nullable Duration timeRequest) {
        this.timeRequest = timeRequest;
    }

    public @Nullable Integer getRetries() {
        return retries;
    }

    public void setRetries(@Nullable Integer retries) {
        this.retries = retries;
    }

    public int getFailureRetries() {
        return failureRetries;
    }

    public void setFailureRetries(int failureRetries) {
        this.failureRetries = failureRetries;
    }

    public @Nullable String getCommunicator() {
        return communicator;
    }

    public void setCommunicator(@Nullable String communicator) {
        this.communicator = communicator;
    }

    public int getRanksPerTask() {
        return ranksPerTask;
    }

    public void setRanksPerTask(int ranksPerTask) {
        this.ranksPerTask = ranksPerTask;
    }
}
