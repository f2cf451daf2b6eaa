package io.github.camelmpi.world;

import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriParams;
import org.jspecify.annotations.Nullable;

/** The options that say how a world's ranks are started. */
@UriParams
public class LaunchConfiguration {

    @UriParam(defaultValue = "MPIRUN")
    private LauncherKind launcher = LauncherKind.MPIRUN;

    @UriParam
    private @Nullable Integer ranks;

    @UriParam(label = "launch")
    private @Nullable String devices;

    @UriParam(label = "launch")
    private @Nullable String classpath;

    @UriParam(label = "launch")
    private Map<String, String> environment = new LinkedHashMap<>();

    public LauncherKind getLauncher() {
        return launcher;
    }

    /** What the ranks are: mpirun, srun, attached or embedded. */
    public void setLauncher(LauncherKind launcher) {
        this.launcher = launcher;
    }

    public @Nullable Integer getRanks() {
        return ranks;
    }

    /** How many ranks to run. The default is one per device, else the allocation's size, else the cores. */
    public void setRanks(@Nullable Integer ranks) {
        this.ranks = ranks;
    }

    public @Nullable String getDevices() {
        return devices;
    }

    /** The devices of each machine, dealt to its ranks: auto, or a list such as 0,1. */
    public void setDevices(@Nullable String devices) {
        this.devices = devices;
    }

    public @Nullable String getClasspath() {
        return classpath;
    }

    /** Jars and folders that the ranks get besides the application's own. */
    public void setClasspath(@Nullable String classpath) {
        this.classpath = classpath;
    }

    public Map<String, String> getEnvironment() {
        return environment;
    }

    /** Environment variables for the ranks. */
    public void setEnvironment(Map<String, String> environment) {
        this.environment = environment;
    }
}
