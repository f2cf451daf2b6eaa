package io.github.camelmpi.component.endpoint;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.component.MpiComponent;
import io.github.camelmpi.component.exchange.Bodies;
import io.github.camelmpi.component.exchange.TravellingHeaders;
import io.github.camelmpi.component.hdf5.Hdf5Options;
import io.github.camelmpi.component.hdf5.ReadProducer;
import io.github.camelmpi.component.hdf5.WriteProducer;
import io.github.camelmpi.wire.payload.Headers;
import io.github.camelmpi.world.Scatter.Order;
import io.github.camelmpi.world.TaskSpec;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.camel.Consumer;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.spi.HeaderFilterStrategy;
import org.apache.camel.spi.Metadata;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriPath;
import org.apache.camel.support.DefaultConsumer;
import org.apache.camel.support.DefaultEndpoint;
import org.jspecify.annotations.Nullable;

/** An {@code mpi:} endpoint: its options, and the producer for its operation. */
public abstract class OperationEndpoint extends DefaultEndpoint {

    @UriPath(enums = "submit,scatter,all,write,read,cancel,task", description = "What the endpoint does.")
    @Metadata(required = true)
    private final Operation operation;

    @UriPath(description = "The task's name. Only write and cancel can do without one.")
    private final @Nullable String task;

    @UriParam(label = "producer")
    private @Nullable Duration timeout;

    @UriParam(label = "producer")
    private @Nullable Integer retries;

    @UriParam(label = "producer", defaultValue = "0")
    private int failureRetries;

    @UriParam(label = "producer")
    private boolean atMostOnce;

    @UriParam(label = "producer")
    private boolean replay;

    @UriParam(label = "producer")
    private @Nullable String communicator;

    @UriParam(label = "producer", defaultValue = "1")
    private int ranksPerTask = 1;

    @UriParam(label = "producer")
    private @Nullable Class<?> resultType;

    @UriParam(label = "producer")
    private @Nullable String reduce;

    @UriParam(label = "producer", defaultValue = "true")
    private boolean failFast = true;

    @UriParam(label = "producer")
    private @Nullable Order stream;

    @UriParam(label = "producer,advanced")
    private boolean synchronous;

    @UriParam(label = "advanced")
    private @Nullable HeaderFilterStrategy headerFilterStrategy;

    @UriParam
    private Hdf5Options hdf5 = new Hdf5Options();

    private final Supplier<Traffic> traffic;
    private @Nullable TaskSpec spec;
    private @Nullable Results results;

    protected OperationEndpoint(String uri, MpiComponent component, Supplier<Traffic> traffic, String path) {
        super(uri, component);
        this.traffic = traffic;
        String[] parts = path.split(":", 2);
        operation = operation(parts[0]);
        task = parts.length < 2 || parts[1].isEmpty() ? null : parts[1];
        if (task == null && operation != Operation.WRITE && operation != Operation.CANCEL) {
            throw new InvalidInputException("mpi:" + parts[0] + " needs a task, as in mpi:" + parts[0] + ":echo");
        }
    }

    private static Operation operation(String word) {
        return Arrays.stream(Operation.values())
                .filter(known -> known.word().equalsIgnoreCase(word))
                .findFirst()
                .orElseThrow(() -> new InvalidInputException("the operation is \"" + word + "\", expected one of "
                        + Arrays.stream(Operation.values()).map(Operation::word).collect(Collectors.joining(", "))));
    }

    /** Camel's own conversion knows no name for an array of arrays, or of a class. */
    @Override
    public void configureProperties(Map<String, Object> options) {
        if (options.get("resultType") instanceof String name && name.endsWith("[]")) {
            options.put("resultType", classNamed(name));
        }
        super.configureProperties(options);
    }

    private Class<?> classNamed(String name) {
        if (name.endsWith("[]")) {
            return classNamed(name.substring(0, name.length() - 2)).arrayType();
        }
        Class<?> found = getCamelContext().getClassResolver().resolveClass(name);
        if (found == null) {
            throw new InvalidInputException("resultType names " + name + ", which is not a class on the class path");
        }
        return found;
    }

    @Override
    protected void doInit() throws Exception {
        super.doInit();
        OptionRules.check(this);
        // Without a task, the work is named after the operation.
        TaskSpec options = TaskSpec.of(task == null ? operation.word() : task)
                .withTimeout(timeout)
                .withFailureRetries(failureRetries)
                .withAtMostOnce(atMostOnce)
                .withReplay(replay)
                .withCommunicator(communicator)
                .withRanksPerTask(ranksPerTask);
        spec = retries == null ? options : options.withRetries(retries);
        results = Results.of(this);
    }

    @Override
    public Producer createProducer() {
        return switch (operation) {
            case SUBMIT -> new SubmitProducer(this);
            case SCATTER -> stream == null ? new ScatterProducer(this) : new StreamProducer(this, stream);
            case ALL -> new AllProducer(this);
            case WRITE -> new WriteProducer(this);
            case READ -> new ReadProducer(this);
            case CANCEL -> new CancelProducer(this);
            case TASK ->
                throw new InvalidInputException(
                        "mpi:task:" + task + " can only start a route; to run the task, send to mpi:submit:" + task);
        };
    }

    /** A task route belongs to the ranks. Should one be built on the host all the same, nothing reaches it. */
    @Override
    public Consumer createConsumer(Processor processor) throws Exception {
        if (operation != Operation.TASK) {
            throw new InvalidInputException("a route can start from mpi:task, but not from mpi:" + operation.word());
        }
        Consumer consumer = new DefaultConsumer(this, processor);
        configureConsumer(consumer);
        return consumer;
    }

    @Override
    public MpiComponent getComponent() {
        return (MpiComponent) super.getComponent();
    }

    /** The task and its options, with the exchange's application headers. Without any, exchanges share one. */
    TaskSpec taskFor(Exchange exchange) {
        TaskSpec shared = Objects.requireNonNull(spec, "the endpoint has not been started");
        Map<String, Object> headers = TravellingHeaders.leaving(exchange, headerFilter());
        String charset = Bodies.charset(exchange);
        if (!charset.equals(Headers.UTF_8)) {
            headers = new HashMap<>(headers);
            headers.put(Headers.CHARSET, charset);
        }
        return headers.isEmpty() ? shared : shared.withHeaders(headers);
    }

    Traffic traffic() {
        return traffic.get();
    }

    Results results() {
        return Objects.requireNonNull(results, "the endpoint has not been started");
    }

    Results results(Exchange exchange) {
        return results().inCharset(Bodies.charset(exchange));
    }

    /** The body's elements. The caller closes them. A program gets the numbers of JSON text digit for digit. */
    Elements elements(Exchange exchange) {
        boolean program = getComponent().getConfiguration().getPrograms().containsKey(task);
        return new Elements(exchange.getMessage().getBody(), exchange, program);
    }

    HeaderFilterStrategy headerFilter() {
        return headerFilterStrategy == null ? TravellingHeaders.DEFAULT_FILTER : headerFilterStrategy;
    }

    public Operation getOperation() {
        return operation;
    }

    public @Nullable String getTask() {
        return task;
    }

    public @Nullable Duration getTimeout() {
        return timeout;
    }

    /** Limits each try of a task, counted from its start on a rank. There is no limit by default. */
    public void setTimeout(@Nullable Duration timeout) {
        this.timeout = timeout;
    }

    public @Nullable Integer getRetries() {
        return retries;
    }

    /** How many more tries a task gets after it has killed its rank. The default is the component's. */
    public void setRetries(@Nullable Integer retries) {
        this.retries = retries;
    }

    public int getFailureRetries() {
        return failureRetries;
    }

    /** How many more tries a task gets after it has thrown or timed out. */
    public void setFailureRetries(int failureRetries) {
        this.failureRetries = failureRetries;
    }

    public boolean isAtMostOnce() {
        return atMostOnce;
    }

    /** Never runs a task twice. If the world dies under it, it fails with OutcomeUnknownException. */
    public void setAtMostOnce(boolean atMostOnce) {
        this.atMostOnce = atMostOnce;
    }

    public boolean isReplay() {
        return replay;
    }

    /** Runs work on all ranks again if the world dies under it. */
    public void setReplay(boolean replay) {
        this.replay = replay;
    }

    public @Nullable String getCommunicator() {
        return communicator;
    }

    /** Keeps the work on the ranks of the communicator with this key. */
    public void setCommunicator(@Nullable String communicator) {
        this.communicator = communicator;
    }

    public int getRanksPerTask() {
        return ranksPerTask;
    }

    /** For submit and scatter: gives each input its own group of this many ranks, whose first gives the result. */
    public void setRanksPerTask(int ranksPerTask) {
        this.ranksPerTask = ranksPerTask;
    }

    public @Nullable Class<?> getResultType() {
        return resultType;
    }

    /** The class that each result is bound to, from a map or from JSON text. */
    public void setResultType(@Nullable Class<?> resultType) {
        this.resultType = resultType;
    }

    public @Nullable String getReduce() {
        return reduce;
    }

    /**
     * For scatter, all and read: folds the results in order. One of sum, product, min, max, mean, and, or; or the
     * name of a Reduction bean.
     */
    public void setReduce(@Nullable String reduce) {
        this.reduce = reduce;
    }

    public boolean isFailFast() {
        return failFast;
    }

    /** For scatter: the first failure fails the exchange and cancels the rest. If false, each element gives an Outcome. */
    public void setFailFast(boolean failFast) {
        this.failFast = failFast;
    }

    public @Nullable Order getStream() {
        return stream;
    }

    /** For scatter: makes the body an iterator of results, for a streaming splitter, in input or completion order. */
    public void setStream(@Nullable Order stream) {
        this.stream = stream;
    }

    public boolean isSynchronous() {
        return synchronous;
    }

    /** Waits for the result on the route's own thread. A transacted exchange always does. */
    public void setSynchronous(boolean synchronous) {
        this.synchronous = synchronous;
    }

    public @Nullable HeaderFilterStrategy getHeaderFilterStrategy() {
        return headerFilterStrategy;
    }

    /** Chooses the headers that travel. By default all do, except Camel's own and HTTP credentials. */
    public void setHeaderFilterStrategy(@Nullable HeaderFilterStrategy headerFilterStrategy) {
        this.headerFilterStrategy = headerFilterStrategy;
    }

    public Hdf5Options getHdf5() {
        return hdf5;
    }

    /** The options of write and read. */
    public void setHdf5(Hdf5Options hdf5) {
        this.hdf5 = hdf5;
    }
}
