package io.github.camelmpi.component;

import static io.github.camelmpi.component.Operation.PACK;
import static io.github.camelmpi.component.Operation.READ;
import static io.github.camelmpi.component.Operation.WRITE;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.component.exchange.HeaderPropagation;
import io.github.camelmpi.component.exchange.ResultBinding;
import io.github.camelmpi.component.hdf5.Hdf5Options;
import io.github.camelmpi.hdf5.publish.FileExist;
import io.github.camelmpi.world.Scatter;
import java.util.Map;
import java.util.Objects;
import org.apache.camel.Category;
import org.apache.camel.Consumer;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.spi.Metadata;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriPath;
import org.apache.camel.support.DefaultConsumer;
import org.apache.camel.support.DefaultEndpoint;
import org.apache.camel.support.service.ServiceHelper;
import org.jspecify.annotations.Nullable;

/** Run tasks on the ranks of an MPI cluster, and read and write HDF5 files collectively. */
@UriEndpoint(
        firstVersion = "0.1.0",
        scheme = "mpi",
        title = "MPI",
        syntax = "mpi:operation:task",
        category = Category.CLUSTERING,
        headersClass = MpiHeaders.class)
final class MpiEndpoint extends DefaultEndpoint {

    @UriPath(enums = "submit,scatter,all,write,pack,read,cancel,task", description = "What the endpoint does.")
    @Metadata(required = true)
    private final Operation operation;

    @UriPath(description = "The task's name. Only write, pack and cancel can do without one.")
    private final @Nullable String task;

    @UriParam
    private final OperationOptions options = new OperationOptions();

    @UriParam
    private final Hdf5Options hdf5 = new Hdf5Options();

    private final MpiComponent component;
    private @Nullable TaskBinding binding;
    private @Nullable ProgressSender progress;

    MpiEndpoint(String uri, MpiComponent component, String path) {
        super(uri, component);
        this.component = component;
        String[] parts = path.split(":", 2);
        operation = Operation.named(parts[0]);
        task = parts.length < 2 || parts[1].isEmpty() ? null : parts[1];
        if (task == null && operation != WRITE && operation != PACK && operation != Operation.CANCEL) {
            throw new InvalidInputException("mpi:" + parts[0] + " needs a task, as in mpi:" + parts[0] + ":echo");
        }
    }

    /** Camel's own conversion knows no name for an array of arrays, or of a class. */
    @Override
    public void configureProperties(Map<String, Object> parameters) {
        if (parameters.get("resultType") instanceof String name && name.endsWith("[]")) {
            parameters.put("resultType", classNamed(name));
        }
        super.configureProperties(parameters);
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
        options.check(operation);
        checkHdf5Options();
        String progressUri = options.getProgressEndpoint();
        progress = progressUri == null ? null : new ProgressSender(getCamelContext(), progressUri);
        binding = new TaskBinding(
                this,
                component,
                task,
                // Without a task, the work is named after the operation.
                options.toTaskSpec(task == null ? operation.word() : task)
                        .withAtMostOnce(options.isAtMostOnce())
                        .withReplay(options.isReplay()),
                ResultBinding.of(options.getResultType(), options.isFailFast(), options.getReduce(), getCamelContext()),
                Objects.requireNonNullElse(options.getHeaderFilterStrategy(), HeaderPropagation.DEFAULT_FILTER),
                options.isSynchronous(),
                progress);
    }

    @Override
    protected void doStart() throws Exception {
        super.doStart();
        ServiceHelper.startService(progress);
    }

    @Override
    protected void doStop() throws Exception {
        ServiceHelper.stopService(progress);
        super.doStop();
    }

    private void checkHdf5Options() {
        Hdf5Options unset = new Hdf5Options();
        operation.allow("file", hdf5.getFile() != null, WRITE, PACK, READ);
        operation.allow("directory", hdf5.getDirectory() != null && options.getOut() == null, WRITE, PACK, READ);
        operation.allow("dataset", hdf5.getDataset() != null, WRITE, READ);
        operation.allow("fileExist", hdf5.getFileExist() != unset.getFileExist(), WRITE);
        operation.allow("sync", hdf5.isSync() != unset.isSync(), WRITE, PACK);
        operation.allow("collective", hdf5.isCollective() != unset.isCollective(), WRITE, PACK);
        operation.allow("textWidth", hdf5.getTextWidth() != unset.getTextWidth(), WRITE);
        operation.allow("blockSize", hdf5.getBlockSize() != unset.getBlockSize(), WRITE, PACK);
        operation.allow("types", !hdf5.getTypes().isEmpty(), WRITE);
        operation.allow("compression", hdf5.gzipLevel() > 0, WRITE, PACK);
        operation.allow("tensors", hdf5.getTensors() != null, WRITE);
        if (task != null && (operation == PACK || hdf5.getTensors() != null)) {
            throw new InvalidInputException(
                    (operation == PACK ? "mpi:pack" : "a write of tensors") + " takes no task, but is given " + task);
        }
        if (hdf5.getTensors() != null && !hdf5.getTypes().isEmpty()) {
            throw new InvalidInputException("types contradicts tensors, which keep their own types");
        }
        if (hdf5.getFileExist() == FileExist.Extend && (hdf5.gzipLevel() > 0 || options.getFetch() != null)) {
            throw new InvalidInputException(
                    (hdf5.gzipLevel() > 0 ? "compression" : "fetch")
                            + " contradicts fileExist=Extend: it is for a single file. Give it to mpi:pack, once the file is complete");
        }
        operation.allow("hints", !hdf5.getHints().isEmpty(), WRITE, PACK);
    }

    @Override
    public Producer createProducer() {
        init();
        TaskBinding bound = Objects.requireNonNull(binding, "the endpoint has not been started");
        Scatter.Order stream = options.getStream();
        PathOption fetch = options.getFetch() == null
                ? null
                : new PathOption("fetch", options.getFetch(), null, getCamelContext());
        PathOption out = options.getOut() == null
                ? null
                : new PathOption("out", options.getOut(), hdf5.getDirectory(), getCamelContext());
        ScatterOptions scatter = new ScatterOptions(out, options.isRetryFailed(), options.getMaxFailures());
        return switch (operation) {
            case SUBMIT -> fetch == null ? new SubmitProducer(bound) : new FetchingSubmitProducer(bound, fetch);
            case SCATTER ->
                stream == null ? new ScatterProducer(bound, scatter) : new StreamProducer(bound, scatter, stream);
            case ALL -> new AllProducer(bound);
            case WRITE, PACK -> new WriteProducer(bound, hdf5, fetch, operation == PACK, options.replaysKeyedWrites());
            case READ -> new ReadProducer(bound, hdf5);
            case CANCEL -> new CancelProducer(bound);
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

    public OperationOptions getOptions() {
        return options;
    }

    public Hdf5Options getHdf5() {
        return hdf5;
    }
}
