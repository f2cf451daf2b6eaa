package io.github.camelmpi.component;

import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.world.World;
import io.github.camelmpi.world.WorldConfiguration;
import java.time.Duration;
import java.util.Map;
import org.apache.camel.Endpoint;
import org.apache.camel.spi.Metadata;
import org.apache.camel.spi.annotations.Component;
import org.apache.camel.support.HealthCheckComponent;
import org.jspecify.annotations.Nullable;

/** Puts one world of MPI ranks behind the {@code mpi:} endpoints. A second world is a second component. */
@Component("mpi")
public class MpiComponent extends HealthCheckComponent {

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

    private volatile @Nullable World ownWorld;
    private volatile @Nullable Traffic traffic;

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
        if (ownWorld == null) {
            ownWorld = World.create(configuration);
        }
        return ownWorld;
    }

    Traffic traffic() {
        Traffic current = traffic;
        if (current == null) {
            throw new WorldUnavailableException("the mpi component has not been started");
        }
        return current;
    }

    @Override
    protected Endpoint createEndpoint(String uri, String remaining, Map<String, Object> parameters) throws Exception {
        MpiEndpoint endpoint = new MpiEndpoint(uri, this, remaining);
        setProperties(endpoint, parameters);
        return endpoint;
    }

    @Override
    protected void doStart() throws Exception {
        super.doStart();
        traffic = new Traffic(
                this, getCamelContext().getExecutorServiceManager(), resumeThreads, configuration.getMaxInFlight());
    }

    @Override
    protected void doStop() throws Exception {
        if (traffic != null) {
            traffic.stop(Duration.ZERO);
        }
        if (ownWorld != null) {
            ownWorld.close();
            ownWorld = null;
        }
        super.doStop();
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

    /** A world to share. The component does not stop it, and the options that describe a world have no effect. */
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

    /** Whether a failed launch stops Camel from starting. If not, it turns the health down and later work tries again. */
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
