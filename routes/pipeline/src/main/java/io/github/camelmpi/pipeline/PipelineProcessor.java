package io.github.camelmpi.pipeline;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.RankLostException;
import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.pipeline.Manifest.Outcome;
import io.github.camelmpi.pipeline.PipelineTemplate.Trigger;
import io.github.camelmpi.support.FileErrors;
import io.github.camelmpi.support.folder.FolderLock;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.Date;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.camel.CamelContext;
import org.apache.camel.Consumer;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.spi.RouteIdAware;
import org.apache.camel.spi.ShutdownPrepared;
import org.apache.camel.support.service.ServiceHelper;
import org.apache.camel.support.service.ServiceSupport;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The step of a templated route that makes one run per exchange, on the exchange's thread, and never two at once. */
final class PipelineProcessor extends ServiceSupport implements Processor, ShutdownPrepared, RouteIdAware {

    private static final Logger LOG = LoggerFactory.getLogger(PipelineProcessor.class);
    private static final long POLL_MILLIS = 100;

    private final CamelContext context;
    private final TemplateArguments arguments;
    private final PipelineTemplate template;
    private final RunsFolder runs;
    private final Semaphore underWay = new Semaphore(1);

    /** Files that have had their run but could not be moved. Every poll finds them again. */
    private final Set<RunSpec.Input> leftInInbox = ConcurrentHashMap.newKeySet();

    private String routeId = "";
    private @Nullable Stages stages;
    private volatile CountDownLatch stopSignal = new CountDownLatch(1);
    private volatile Instant lastEnd = Instant.MIN;

    PipelineProcessor(CamelContext context, TemplateArguments arguments) {
        this.context = context;
        this.arguments = arguments;
        template = arguments.template();
        runs = new RunsFolder(arguments.runs());
    }

    @Override
    protected void doStart() throws Exception {
        stopSignal = new CountDownLatch(1);
        stages = new Stages(context, arguments);
        ServiceHelper.startService(stages.all());
        try {
            Files.createDirectories(runs.folder());
        } catch (IOException e) {
            throw new InvalidInputException(
                    "cannot use " + runs.folder() + " as the folder for runs: " + FileErrors.reason(e), e);
        }
        if (template.trigger() == Trigger.SCHEDULE
                && !runs.unfinished(template.id()).isEmpty()) {
            context.getExecutorServiceManager()
                    .newThread("MpiPipelineResume", this::resumeAtOnce)
                    .start();
        }
    }

    /** A run that a restart cut short does not wait for the next firing, whose own run it would displace. */
    private void resumeAtOnce() {
        try {
            while (!context.isStarted()
                    || !context.getRouteController().getRouteStatus(routeId).isStarted()) {
                if (awaitStop(POLL_MILLIS)) {
                    return;
                }
            }
            Consumer consumer =
                    Objects.requireNonNull(context.getRoute(routeId)).getConsumer();
            consumer.getProcessor().process(consumer.getEndpoint().createExchange());
        } catch (Exception e) {
            LOG.warn("Could not resume the last run in {}", runs.folder(), e);
        }
    }

    @Override
    public void prepareShutdown(boolean suspendOnly, boolean forced) {
        if (!suspendOnly && stages != null) {
            stopSignal.countDown();
            stages.all().forEach(stage -> stage.prepareShutdown(false, forced));
        }
    }

    @Override
    protected void doStop() throws InterruptedException {
        stopSignal.countDown();
        if (stages != null) {
            ServiceHelper.stopService(stages.all());
        }
        // The run now ends at once, and the process must not exit before its manifest says so.
        if (underWay.tryAcquire(5, TimeUnit.SECONDS)) {
            underWay.release();
        }
    }

    @Override
    public void process(Exchange exchange) throws Exception {
        Path arrived = template.trigger() == Trigger.FILE
                ? exchange.getMessage().getMandatoryBody(File.class).toPath()
                : null;
        if (arrived != null && !leftInInbox.isEmpty() && leftInInbox.contains(input(arrived))) {
            exchange.setRouteStop(true);
            return;
        }
        Optional<FolderLock> acquired = template.trigger() == Trigger.SCHEDULE ? lockIfOnTime(exchange) : awaitLock();
        if (acquired.isEmpty()) {
            LOG.info("Skipping a scheduled run in {}, because another was under way", runs.folder());
            exchange.setRouteStop(true);
            return;
        }
        try (FolderLock lock = acquired.get()) {
            underWay.acquire();
            try {
                exchange.getMessage().setBody(run(arrived));
            } finally {
                lastEnd = Instant.now();
                underWay.release();
            }
        }
    }

    /** Quartz makes up for firings that are less than a minute late, unless told otherwise for the whole scheduler. */
    @SuppressWarnings("JavaUtilDate")
    private Optional<FolderLock> lockIfOnTime(Exchange exchange) throws IOException {
        Date due = exchange.getMessage().getHeader("scheduledFireTime", Date.class);
        return due != null && due.toInstant().isBefore(lastEnd) ? Optional.empty() : tryLock();
    }

    private Optional<FolderLock> awaitLock() throws IOException, InterruptedException {
        Optional<FolderLock> acquired = tryLock();
        for (; acquired.isEmpty(); acquired = tryLock()) {
            if (awaitStop(POLL_MILLIS)) {
                throw new MpiException("the route stopped while a run waited for " + runs.folder());
            }
        }
        return acquired;
    }

    private Optional<FolderLock> tryLock() throws IOException {
        return FolderLock.tryAcquire(Files.createDirectories(runs.folder()));
    }

    private RunResult run(@Nullable Path arrived) throws Exception {
        if (awaitStop(0)) {
            throw new MpiException("no run begins in " + runs.folder() + " while the route stops");
        }
        RunSpec spec = RunSpec.of(
                context,
                Objects.requireNonNull(stages).mpi().world(),
                arguments,
                Objects.requireNonNull(stages).cellChoice(),
                arrived);
        Manifest run = runs.open(spec);
        run.begin(context.getVersion());
        LOG.info("Run {} begins", run.folder());
        RunResult result;
        try {
            result = Objects.requireNonNull(stages).run(run, spec);
        } catch (Exception e) {
            boolean resumable = isResumable(e);
            String why = e instanceof MpiException ? e.getMessage() : e.toString();
            afterRun(run, "write its manifest", () -> run.end(resumable ? Outcome.INTERRUPTED : Outcome.FAILED, why));
            if (!resumable) {
                moveOutOfInbox(run, arrived, spec, ".failed");
            }
            throw e;
        }
        afterRun(run, "write its manifest", () -> run.end(Outcome.SUCCEEDED, null));
        afterRun(run, "point " + RunsFolder.LATEST + " at it", () -> runs.markLatest(run.folder()));
        LOG.info("Run {} succeeded", run.folder());
        moveOutOfInbox(run, arrived, spec, ".done");
        return result;
    }

    /** Bookkeeping after a run, whose failure does not change the run's outcome. Tells whether it was done. */
    private static boolean afterRun(Manifest run, String what, IORunnable step) {
        try {
            step.run();
            return true;
        } catch (IOException e) {
            LOG.warn("Run {} has ended, but could not {}: {}", run.folder(), what, FileErrors.reason(e));
            return false;
        }
    }

    /** Takes an arrived file out of the inbox, unless a new one has taken its name and waits for a run of its own. */
    private void moveOutOfInbox(Manifest run, @Nullable Path arrived, RunSpec spec, String subfolder) {
        if (arrived == null || !Files.exists(arrived) || !spec.inputs().containsValue(input(arrived))) {
            return;
        }
        Path folder = arrived.resolveSibling(subfolder);
        Path target = folder.resolve(arrived.getFileName());
        IORunnable move = () -> {
            Files.createDirectories(folder);
            Files.move(arrived, target, StandardCopyOption.REPLACE_EXISTING);
        };
        if (!afterRun(run, "move " + arrived + " to " + folder, move)) {
            leftInInbox.add(input(arrived));
        }
    }

    private RunSpec.Input input(Path arrived) {
        return RunSpec.Input.of(context, arrived.toAbsolutePath().toString());
    }

    /** Whether the run is not to blame. Slurm signals the ranks and the host together, and a rank may die first. */
    private boolean isResumable(Exception error) throws InterruptedException {
        return error instanceof WorldUnavailableException
                || error instanceof InterruptedException
                || awaitStop(error instanceof RankLostException ? 1000 : 0);
    }

    private boolean awaitStop(long millis) throws InterruptedException {
        return stopSignal.await(millis, TimeUnit.MILLISECONDS) || context.isStopping();
    }

    @Override
    public String getRouteId() {
        return routeId;
    }

    @Override
    public void setRouteId(String routeId) {
        this.routeId = routeId;
    }
}
