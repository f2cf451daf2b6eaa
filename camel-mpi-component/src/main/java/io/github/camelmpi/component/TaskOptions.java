package io.github.camelmpi.component;

import io.github.camelmpi.api.Internal;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.world.TaskSpec;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import org.apache.camel.Exchange;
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

    @UriParam(
            label = "producer",
            description = "Gives each task this many cores of one machine. A rank counts as one core.")
    private @Nullable Integer cpusPerTask;

    @UriParam(
            label = "producer",
            description =
                    "Gives each task this many devices of its machine, or a share of one, such as 0.25. By default it sees its rank's.")
    private @Nullable Double gpusPerTask;

    @UriParam(
            label = "producer",
            description = "Starts the program once for each task, as an MPI job of its own with this many ranks.")
    private @Nullable Integer mpiRanks;

    @UriParam(label = "producer", description = "Confines each run of a program to the cores that it was given.")
    private boolean pin;

    @UriParam(
            label = "producer",
            defaultValue = "0",
            description =
                    "From -1000 to 1000. Tasks of a higher priority start first. The header CamelMpiPriority overrides it.")
    private int priority;

    @UriParam(
            label = "producer",
            description = "Fails a task that has not finished this long after its submission, or that of its scatter.")
    private @Nullable Duration deadline;

    /** The task of that name, with these options. */
    @Internal
    public final TaskSpec toTaskSpec(String name) {
        TaskSpec spec = TaskSpec.of(name)
                .withTimeout(getTimeout())
                .withTimeRequest(getTimeRequest())
                .withFailureRetries(getFailureRetries())
                .withCommunicator(getCommunicator())
                .withRanksPerTask(getRanksPerTask())
                .withPin(pin)
                .withPriority(priority)
                .withDeadline(deadline);
        spec = cpusPerTask == null ? spec : spec.withCpusPerTask(cpusPerTask);
        spec = gpusPerTask == null ? spec : spec.withGpusPerTask(gpusPerTask);
        spec = mpiRanks == null ? spec : spec.withMpiRanks(mpiRanks);
        Integer given = getRetries();
        return given == null ? spec : spec.withRetries(given);
    }

    /** The task as the work of that exchange: under its id, and with the priority in its header. */
    @Internal
    public static TaskSpec forExchange(TaskSpec task, Exchange exchange) {
        Object priority =
                exchange.getMessage().hasHeaders() ? exchange.getMessage().getHeader(MpiHeaders.PRIORITY) : null;
        if (priority == null) {
            return task.withExchangeId(exchange.getExchangeId());
        }
        String digits =
                priority instanceof byte[] bytes ? new String(bytes, StandardCharsets.UTF_8) : priority.toString();
        if (!digits.strip().matches("[-+]?\\d{1,9}")) {
            throw new InvalidInputException(
                    MpiHeaders.PRIORITY + " is \"" + digits + "\", expected a whole number in digits");
        }
        return task.withPriority(Integer.parseInt(digits.strip())).withExchangeId(exchange.getExchangeId());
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

    public @Nullable Integer getCpusPerTask() {
        return cpusPerTask;
    }

    public void setCpusPerTask(@Nullable Integer cpusPerTask) {
        this.cpusPerTask = cpusPerTask;
    }

    public @Nullable Double getGpusPerTask() {
        return gpusPerTask;
    }

    public void setGpusPerTask(@Nullable Double gpusPerTask) {
        this.gpusPerTask = gpusPerTask;
    }

    public @Nullable Integer getMpiRanks() {
        return mpiRanks;
    }

    public void setMpiRanks(@Nullable Integer mpiRanks) {
        this.mpiRanks = mpiRanks;
    }

    public boolean isPin() {
        return pin;
    }

    public void setPin(boolean pin) {
        this.pin = pin;
    }

    public int getPriority() {
        return priority;
    }

    public void setPriority(int priority) {
        this.priority = priority;
    }

    public @Nullable Duration getDeadline() {
        return deadline;
    }

    public void setDeadline(@Nullable Duration deadline) {
        this.deadline = deadline;
    }
}
