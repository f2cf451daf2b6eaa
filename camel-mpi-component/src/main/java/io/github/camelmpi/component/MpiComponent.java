package io.github.camelmpi.component;

import io.github.camelmpi.api.Internal;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.component.inflight.ProducerRuntime;
import io.github.camelmpi.component.inflight.ShutdownClock;
import io.github.camelmpi.component.monitoring.Monitoring;
import io.github.camelmpi.component.taskroute.discovery.HostTaskRoutes;
import io.github.camelmpi.support.StrictConfigurer;
import io.github.camelmpi.world.JobStatus;
import io.github.camelmpi.world.LauncherKind;
import io.github.camelmpi.world.World;
import io.github.camelmpi.world.WorldConfiguration;
import io.github.camelmpi.world.WorldStatus;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntSupplier;
import java.util.stream.Collectors;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.api.management.ManagedAttribute;
import org.apache.camel.api.management.ManagedOperation;
import org.apache.camel.api.management.ManagedResource;
import org.apache.camel.spi.Metadata;
import org.apache.camel.spi.PropertyConfigurer;
import org.apache.camel.spi.annotations.Component;
import org.apache.camel.support.HealthCheckComponent;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts one world of MPI ranks behind the {@code mpi:} endpoints. A second world is a second component. */
@Component("mpi")
@ManagedResource(description = "A world of MPI ranks")
public class MpiComponent extends HealthCheckComponent {

    private static final Logger LOG = LoggerFactory.getLogger(MpiComponent.class);

    @Metadata(label = "advanced")
    private WorldConfiguration configuration = new WorldConfiguration();

    @Metadata(label = "advanced")
    private @Nullable World world;

    @Metadata(label = "launch")
    private boolean lazyLaunch;

    @Metadata(label = "launch", defaultValue = "true")
    private boolean failOnLaunchError = true;

    @Metadata(label = "advanced", defaultValue = "20")
    private int resumeThreads = 20;

    private final ShutdownClock shutdownClock = new ShutdownClock();
    private @Nullable Runnable endMonitoring;
    private volatile @Nullable World ownWorld;
    private volatile @Nullable ProducerRuntime runtime;

    public MpiComponent() {}

    /** A component that starts a world of its own, and stops it. */
    public MpiComponent(WorldConfiguration configuration) {
        this.configuration = configuration;
    }

    /** A component on a shared world, which outlives it. */
    public MpiComponent(World world) {
        this.world = world;
    }

    /** The world behind the endpoints: the shared one, or else the component's own. */
    public World world() {
        World current = world != null ? world : ownWorld;
        return current != null ? current : createWorld();
    }

    private synchronized World createWorld() {
        if (isStoppingOrStopped() && runtime != null) {
            throw new WorldUnavailableException("the mpi component has stopped");
        }
        if (ownWorld == null) {
            HostTaskRoutes.addTo(configuration, getCamelContext(), name());
            ownWorld = World.create(configuration);
        }
        return ownWorld;
    }

    ProducerRuntime runtime() {
        ProducerRuntime current = runtime;
        if (current == null) {
            throw new WorldUnavailableException("the mpi component has not been started");
        }
        return current;
    }

    /** The scheme of its endpoints. */
    private String name() {
        CamelContext context = getCamelContext();
        return context == null
                ? "mpi"
                : context.getComponentNames().stream()
                        .filter(name -> equals(context.hasComponent(name)))
                        .findFirst()
                        .orElse("mpi");
    }

    @Override
    public void setCamelContext(CamelContext context) {
        CamelVersion.require(context.getVersion());
        super.setCamelContext(context);
        // An older Camel loads no TaskRoutePlugin.
        HostTaskRoutes.watch(context, MpiComponent.class);
    }

    @Override
    protected Endpoint createEndpoint(String uri, String remaining, Map<String, Object> parameters) throws Exception {
        MpiEndpoint endpoint = new MpiEndpoint(uri, this, remaining);
        // Camel would resolve #bean:name, and then turn the bean into text.
        Object reduce = parameters.remove("reduce");
        endpoint.getOptions().setReduce(reduce == null ? null : reduce.toString());
        setProperties(endpoint, parameters);
        return endpoint;
    }

    @Override
    @Internal
    public @Nullable PropertyConfigurer getComponentPropertyConfigurer() {
        return StrictConfigurer.around(super.getComponentPropertyConfigurer());
    }

    @Override
    @Internal
    public @Nullable PropertyConfigurer getEndpointPropertyConfigurer() {
        return StrictConfigurer.around(super.getEndpointPropertyConfigurer());
    }

    @Override
    protected void doStart() throws Exception {
        super.doStart();
        requirePositive("resumeThreads", resumeThreads);
        requirePositive("maxInFlight", configuration.getMaxInFlight());
        CamelContext context = getCamelContext();
        World started = world();
        // Without ranks it takes just enough exchanges to ask for all of them. The rest stay with their source.
        IntSupplier room = () -> started.isWaitingForRanks() ? started.size() : Integer.MAX_VALUE;
        ProducerRuntime fresh = new ProducerRuntime(this, context, resumeThreads, configuration.getMaxInFlight(), room);
        runtime = fresh;
        context.getManagementStrategy().addEventNotifier(shutdownClock);
        endMonitoring = Monitoring.start(
                context, name(), started, isHealthCheckProducerEnabled(), () -> fresh.inBackground(this::launch));
        if (lazyLaunch) {
            return;
        }
        if (configuration.getLauncher() != LauncherKind.SBATCH) {
            launchAtStart();
        } else if (configuration.getMinJobs() > 0) {
            // A queue may take hours, and Camel must not wait for it.
            fresh.inBackground(this::launch);
        }
    }

    private static void requirePositive(String option, int value) {
        if (value < 1) {
            throw new InvalidInputException(option + " is " + value + ", expected 1 or more");
        }
    }

    private World launch() {
        World launched = world();
        launched.start();
        return launched;
    }

    private void launchAtStart() {
        try {
            launch();
        } catch (WorldUnavailableException e) {
            if (failOnLaunchError && !configuration.waitsWhenUnavailable()) {
                throw e;
            }
            LOG.warn("{} starts without its ranks: {}", name(), e.getMessage());
        }
    }

    @Override
    protected void doStop() throws Exception {
        CamelContext context = getCamelContext();
        if (endMonitoring != null) {
            endMonitoring.run();
            endMonitoring = null;
        }
        if (runtime != null) {
            runtime.drain(shutdownClock.left(context));
        }
        World own;
        synchronized (this) {
            own = ownWorld;
            ownWorld = null;
        }
        try {
            if (own != null) {
                own.close(shutdownClock.left(context));
            }
        } finally {
            if (runtime != null) {
                runtime.close();
            }
            context.getManagementStrategy().removeEventNotifier(shutdownClock);
            shutdownClock.reset();
        }
        super.doStop();
    }

    private Optional<World> presentWorld() {
        return Optional.ofNullable(world != null ? world : ownWorld);
    }

    private Optional<WorldStatus> status() {
        return presentWorld().map(World::status);
    }

    @ManagedAttribute(description = "Where the world is in its life")
    public String getWorldState() {
        return status().map(WorldStatus::state).orElse(WorldStatus.State.CLOSED).name();
    }

    @ManagedAttribute(description = "Each job's ranks and state, one a line, with its Slurm id and why it is pending")
    public String getJobs() {
        return presentWorld().stream()
                .flatMap(present -> present.jobs().stream())
                .map(JobStatus::toString)
                .collect(Collectors.joining("\n"));
    }

    @ManagedAttribute(description = "Ranks that are up")
    public int getRanks() {
        return status().map(status -> status.ranks().size()).orElse(0);
    }

    @ManagedAttribute(description = "Tasks that wait for a rank")
    public long getQueued() {
        return status().map(WorldStatus::queued).orElse(0L);
    }

    @ManagedAttribute(description = "Ranks that are running a task")
    public int getRunning() {
        return status().map(WorldStatus::running).orElse(0);
    }

    @ManagedAttribute(description = "Tasks that succeeded")
    public long getCompleted() {
        return status().map(WorldStatus::completed).orElse(0L);
    }

    @ManagedAttribute(description = "Tasks that failed")
    public long getFailed() {
        return status().map(WorldStatus::failed).orElse(0L);
    }

    @ManagedAttribute(description = "Launches that followed a death")
    public int getRestarts() {
        return status().map(WorldStatus::restarts).orElse(0);
    }

    @ManagedAttribute(
            description = "The counts, the rate, what each rank is running, the jobs and the commonest errors, as JSON")
    public String getSnapshot() {
        return presentWorld()
                .map(present -> present.control().snapshot().toJson())
                .orElse("null");
    }

    @ManagedOperation(
            description = "Cancels the tasks of that name, or for an empty name all, and says how many there were")
    public int cancel(@Nullable String task) {
        return world().control().cancel(task == null || task.isBlank() ? null : task);
    }

    @ManagedOperation(description = "Cancels the running task with that id in the snapshot")
    public boolean cancelTask(long id) {
        return world().control().cancelTask(id);
    }

    @ManagedOperation(description = "Starts no more tasks; running ones go on")
    public void pauseTasks() {
        world().control().pause();
    }

    @ManagedOperation(description = "Ends a pause or a drain")
    public void resumeTasks() {
        world().control().resume();
    }

    @ManagedOperation(description = "Pauses, and gives the machines back once the running tasks have ended")
    public void drain() {
        world().control().drain();
    }

    @ManagedOperation(description = "Launches the running jobs again; their tasks begin again, and none is charged")
    public void relaunch() {
        world().control().relaunch();
    }

    public WorldConfiguration getConfiguration() {
        return configuration;
    }

    /** All the options of the component's own world, as one object. */
    public void setConfiguration(WorldConfiguration configuration) {
        this.configuration = configuration;
    }

    public @Nullable World getWorld() {
        return world;
    }

    /** A world to share. The component does not stop it, and of a world's options uses only maxInFlight. */
    public void setWorld(@Nullable World world) {
        this.world = world;
    }

    public boolean isLazyLaunch() {
        return lazyLaunch;
    }

    /** Launches the ranks when the first work arrives, rather than when Camel starts. */
    public void setLazyLaunch(boolean lazyLaunch) {
        this.lazyLaunch = lazyLaunch;
    }

    public boolean isFailOnLaunchError() {
        return failOnLaunchError;
    }

    /** Whether a failed launch stops Camel from starting. If not, or with whenUnavailable=wait, it turns the health down and later work tries again. */
    public void setFailOnLaunchError(boolean failOnLaunchError) {
        this.failOnLaunchError = failOnLaunchError;
    }

    public int getResumeThreads() {
        return resumeThreads;
    }

    /** How many threads may run the steps that follow an endpoint. More than one run only when those steps are slow. */
    public void setResumeThreads(int resumeThreads) {
        this.resumeThreads = resumeThreads;
    }
}
