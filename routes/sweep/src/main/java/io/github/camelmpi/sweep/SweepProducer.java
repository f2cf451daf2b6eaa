package io.github.camelmpi.sweep;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.component.MpiComponent;
import io.github.camelmpi.component.TaskOptions;
import io.github.camelmpi.sweep.config.SweepConfiguration;
import io.github.camelmpi.sweep.goal.Goals;
import io.github.camelmpi.sweep.store.SweepFolder;
import io.github.camelmpi.sweep.store.SweepHistory;
import io.github.camelmpi.sweep.store.SweepStore;
import io.github.camelmpi.sweep.trial.Trial;
import io.github.camelmpi.world.TaskSpec;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.camel.AsyncCallback;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.WrappedFile;
import org.apache.camel.spi.ShutdownPrepared;
import org.apache.camel.support.DefaultAsyncProducer;
import org.apache.camel.support.ResourceHelper;
import org.jspecify.annotations.Nullable;

/** Runs each exchange's sweep on a thread of its own, and interrupts it when Camel begins to stop, or its route has stopped. */
final class SweepProducer extends DefaultAsyncProducer implements ShutdownPrepared {

    /** How long a stopping route waits for interrupted sweeps to bring their folders up to date. */
    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(30);

    private final MpiSweepEndpoint endpoint;
    private final SweepOptions options;
    private final CamelContext context;
    private @Nullable ExecutorService runners;
    private volatile boolean stopping;

    SweepProducer(MpiSweepEndpoint endpoint) {
        super(endpoint);
        this.endpoint = endpoint;
        options = endpoint.getOptions();
        context = endpoint.getCamelContext();
    }

    /** Refuses what is wrong with the endpoint when the route is built, before any rank starts. */
    @Override
    protected void doInit() throws Exception {
        super.doInit();
        if (options.getConfig() != null) {
            options.override(fromResource(options.getConfig())).check();
        }
        options.task(endpoint.getTask());
    }

    @Override
    protected void doStart() throws Exception {
        super.doStart();
        mpi();
        stopping = false;
        runners = context.getExecutorServiceManager().newCachedThreadPool(this, "MpiSweep");
    }

    @Override
    public void prepareShutdown(boolean suspendOnly, boolean forced) {
        if (!suspendOnly) {
            stopping = true;
        }
    }

    @Override
    protected void doStop() throws Exception {
        stopping = true;
        if (runners != null) {
            context.getExecutorServiceManager().shutdownGraceful(runners, STOP_TIMEOUT.toMillis());
        }
        super.doStop();
    }

    @Override
    public boolean process(Exchange exchange, AsyncCallback callback) {
        try {
            Objects.requireNonNull(runners).execute(() -> {
                try {
                    SweepResult result = sweep(exchange);
                    exchange.getMessage().setBody(result);
                    TrialSender.describe(result.best(), exchange.getMessage());
                } catch (Throwable e) {
                    exchange.setException(e);
                } finally {
                    callback.done(false);
                }
            });
            return false;
        } catch (RejectedExecutionException e) {
            exchange.setException(new SweepInterruptedException("the sweep did not start, as its route has stopped"));
            callback.done(true);
            return true;
        }
    }

    private SweepResult sweep(Exchange exchange) throws IOException {
        String config = options.getConfig();
        SweepConfiguration configuration =
                options.override(config == null ? fromBody(exchange.getMessage()) : fromResource(config));
        configuration.check();
        TaskSpec task = TaskOptions.forExchange(
                options.task(endpoint.getTask())
                        .withTimeout(configuration.timeout().orElse(null)),
                exchange);
        Objective objective = Objective.of(mpi(), task);
        SweepListener listener =
                Objects.requireNonNullElseGet(options.getListener(), () -> new LoggedProgress(task.name()));
        BooleanSupplier stop = () -> stopping || context.isStopping() || context.isStopped();
        Optional<Path> folder = folder(exchange);
        Goals goals = TrialPlanner.goalsOf(configuration);
        Optional<SweepHistory> other = Optional.ofNullable(options.getStartFrom())
                .map(from -> SweepFolder.read(Path.of(from), configuration.space(), goals));
        try (TrialSender sender = options.getTrialEndpoint() == null
                        ? null
                        : new TrialSender(context, context.getEndpoint(options.getTrialEndpoint()), stop);
                SweepStore store = folder.isPresent()
                        ? SweepFolder.open(folder.get(), configuration.space(), goals)
                        : SweepStore.NONE) {
            Consumer<Trial> finished = sender == null ? trial -> {} : sender::send;
            int concurrency = Objects.requireNonNullElse(options.getConcurrency(), Integer.MAX_VALUE);
            if (options.isRetryFailed()) {
                store.history().reopenFailures(configuration.space());
            }
            return new SweepRunner(
                            configuration,
                            objective,
                            store,
                            listener,
                            finished,
                            stop,
                            new SweepRunner.Options(concurrency, other))
                    .run();
        } catch (IOException e) {
            throw new MpiException(
                    "cannot write in " + folder.orElseThrow() + ": " + e.getMessage()
                            + "; mend that, and the sweep resumes from its journal",
                    e);
        }
    }

    private MpiComponent mpi() {
        if (context.getComponent(options.getMpiComponent()) instanceof MpiComponent mpi) {
            return mpi;
        }
        throw new InvalidInputException("mpiComponent is " + options.getMpiComponent() + ", which is no mpi component");
    }

    private Optional<Path> folder(Exchange exchange) {
        String below = exchange.getMessage().getHeader(SweepHeaders.FOLDER, String.class);
        if (below == null) {
            return Optional.ofNullable(options.getOut()).map(Path::of);
        }
        if (options.getOut() == null) {
            throw new InvalidInputException("the header " + SweepHeaders.FOLDER + " needs the option out");
        }
        Path out = Path.of(options.getOut());
        try {
            Path relative = Path.of(below).normalize();
            if (!relative.isAbsolute() && !relative.startsWith("..")) {
                return Optional.of(out.resolve(relative));
            }
        } catch (InvalidPathException e) {
            throw new InvalidInputException(SweepHeaders.FOLDER + " is no path: " + e.getReason(), e);
        }
        throw new InvalidInputException(SweepHeaders.FOLDER + " is " + below + ", which is not below " + out);
    }

    private SweepConfiguration fromResource(String location) {
        if (!ResourceHelper.hasScheme(location)) {
            return SweepConfiguration.read(Path.of(location));
        }
        try (InputStream bytes = ResourceHelper.resolveMandatoryResourceAsInputStream(context, location)) {
            return SweepConfiguration.read(location, bytes);
        } catch (IOException e) {
            throw new InvalidInputException("cannot read the sweep's configuration " + location + ": " + e, e);
        }
    }

    /** Text is the configuration itself and never a path, so a message cannot make the host read a file. */
    private static SweepConfiguration fromBody(Message message) throws IOException {
        Object body = message.getBody();
        if (body instanceof WrappedFile<?> wrapped && wrapped.getFile() instanceof File file) {
            body = file;
        }
        if (body instanceof SweepConfiguration configuration) {
            return configuration;
        }
        if (body instanceof File file) {
            return SweepConfiguration.read(file.toPath());
        }
        if (body instanceof Path file) {
            return SweepConfiguration.read(file);
        }
        if (body instanceof Map<?, ?> map) {
            return SweepConfiguration.parse(new ObjectMapper().writeValueAsString(map));
        }
        if (body instanceof String text) {
            return SweepConfiguration.parse(text);
        }
        try (InputStream bytes = message.getBody(InputStream.class)) {
            if (bytes == null) {
                throw new InvalidInputException("mpi-sweep needs the option config, or a configuration as the body;"
                        + " the body is "
                        + (body == null ? "empty" : "a " + body.getClass().getName()));
            }
            return SweepConfiguration.read("the sweep's configuration", bytes);
        }
    }
}
