package io.github.camelmpi.world;

import io.github.camelmpi.api.Internal;
import io.github.camelmpi.api.TransportKind;
import io.github.camelmpi.world.launch.JobLayout;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriParams;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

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

    @UriParam(label = "cluster")
    private @Nullable String hosts;

    @UriParam(label = "cluster")
    private @Nullable String hostFile;

    @UriParam(label = "cluster")
    private @Nullable String sharedDirectory;

    @UriParam(label = "launch")
    private @Nullable String heap;

    @UriParam(label = "launch")
    private @Nullable String jvmOptions;

    @UriParam(label = "launch", defaultValue = "none")
    private String bindTo = "none";

    @UriParam(label = "launch")
    private @Nullable String launcherArguments;

    @UriParam(label = "launch")
    private @Nullable Level rankLogLevel;

    @UriParam(label = "installation")
    private @Nullable String mpirun;

    @UriParam(label = "installation")
    private @Nullable String java;

    @UriParam(label = "installation", defaultValue = "AUTO")
    private TransportKind transport = TransportKind.AUTO;

    @UriParam(label = "installation")
    private @Nullable String mpiJar;

    @UriParam(label = "installation")
    private @Nullable String jhdf5;

    @UriParam(label = "cluster")
    private @Nullable Integer ranksPerJob;

    @UriParam(label = "sbatch")
    private Map<String, String> sbatch = new LinkedHashMap<>();

    @UriParam(label = "sbatch")
    private @Nullable String prologue;

    @UriParam(label = "sbatch", defaultValue = "MPIRUN", enums = "MPIRUN,SRUN")
    private LauncherKind batchLauncher = LauncherKind.MPIRUN;

    @UriParam(label = "sbatch", defaultValue = "0")
    private int minJobs;

    @UriParam(label = "sbatch")
    private @Nullable Integer maxJobs;

    @UriParam(label = "remote")
    private @Nullable String ssh;

    @UriParam(label = "remote")
    private @Nullable String remoteDirectory;

    @UriParam(label = "remote")
    private @Nullable String stage;

    @UriParam(label = "remote", defaultValue = "2m")
    private Duration reconnectTimeout = Duration.ofMinutes(2);

    private int leastRanksPerJob;
    private double ranksPerDevice = 1;

    public LauncherKind getLauncher() {
        return launcher;
    }

    /** What the ranks are: mpirun, srun, sbatch, attached or embedded. */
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

    /** Jars and folders that the ranks get besides the application's own, separated by colons or commas. */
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

    public @Nullable String getHosts() {
        return hosts;
    }

    /** The machines to run on, such as node1:4,node2:4. A name without a count takes one rank. */
    public void setHosts(@Nullable String hosts) {
        this.hosts = hosts;
    }

    public @Nullable String getHostFile() {
        return hostFile;
    }

    /** A file of machines to run on, one a line, such as node1 slots=4. A line without a count takes one rank. */
    public void setHostFile(@Nullable String hostFile) {
        this.hostFile = hostFile;
    }

    public @Nullable String getSharedDirectory() {
        return sharedDirectory;
    }

    /**
     * A folder that every machine sees, for the files that start the ranks when they may be on other machines. The
     * default is the user's cache, .cache/camel-mpi in the home folder.
     */
    public void setSharedDirectory(@Nullable String sharedDirectory) {
        this.sharedDirectory = sharedDirectory;
    }

    public @Nullable String getHeap() {
        return heap;
    }

    /** The largest heap of each rank, such as 2g. By default the ranks on a machine share 60% of the memory that the job has there. */
    public void setHeap(@Nullable String heap) {
        this.heap = heap;
    }

    public @Nullable String getJvmOptions() {
        return jvmOptions;
    }

    /** Options for the ranks' JVMs, split into words with quotes honoured. They override the defaults. */
    public void setJvmOptions(@Nullable String jvmOptions) {
        this.jvmOptions = jvmOptions;
    }

    public String getBindTo() {
        return bindTo;
    }

    /** What each rank is bound to, in the launcher's own words, such as core or socket. */
    public void setBindTo(String bindTo) {
        this.bindTo = bindTo;
    }

    public @Nullable String getLauncherArguments() {
        return launcherArguments;
    }

    /** Further arguments for mpirun or srun, split into words with quotes honoured. */
    public void setLauncherArguments(@Nullable String launcherArguments) {
        this.launcherArguments = launcherArguments;
    }

    public @Nullable Level getRankLogLevel() {
        return rankLogLevel;
    }

    /**
     * The lowest level that ranks send to the host's log, which filters again. The default is INFO, or lower where the
     * host's root logger or camel-mpi's is lower.
     */
    public void setRankLogLevel(@Nullable Level rankLogLevel) {
        this.rankLogLevel = rankLogLevel;
    }

    public @Nullable String getMpirun() {
        return mpirun;
    }

    /** The mpirun or mpiexec of the MPI to use. The default is the first on PATH. */
    public void setMpirun(@Nullable String mpirun) {
        this.mpirun = mpirun;
    }

    public @Nullable String getJava() {
        return java;
    }

    /** The ranks' Java: a JDK's folder or a java program. The default is JAVA_HOME, else the host's own. */
    public void setJava(@Nullable String java) {
        this.java = java;
    }

    public TransportKind getTransport() {
        return transport;
    }

    /**
     * How ranks call MPI: openmpi (its Java bindings), foreign (libmpi directly, on Java 22 or newer), or auto, which
     * prefers the bindings.
     */
    public void setTransport(TransportKind transport) {
        this.transport = transport;
    }

    public @Nullable String getMpiJar() {
        return mpiJar;
    }

    /**
     * The mpi.jar of that MPI, if it is Open MPI. The default is CAMEL_MPI_JAR, else the installation's, else the one in the user's
     * cache.
     */
    public void setMpiJar(@Nullable String mpiJar) {
        this.mpiJar = mpiJar;
    }

    public @Nullable String getJhdf5() {
        return jhdf5;
    }

    /** The jar of jhdf5, or a folder that holds it. The default is CAMEL_MPI_JHDF5, else the system's. With none, or if there is none, the HDF Group's bindings serve. */
    public void setJhdf5(@Nullable String jhdf5) {
        this.jhdf5 = jhdf5;
    }

    public @Nullable Integer getRanksPerJob() {
        return ranksPerJob;
    }

    /** Splits the world into independent MPI jobs of this many ranks, so that a death restarts only one of them. By default there is one job. */
    public void setRanksPerJob(@Nullable Integer ranksPerJob) {
        this.ranksPerJob = ranksPerJob;
    }

    public Map<String, String> getSbatch() {
        return sbatch;
    }

    /** For launcher=sbatch: its long options by name, such as partition. One without a value is written as true. */
    public void setSbatch(Map<String, String> sbatch) {
        this.sbatch = sbatch;
    }

    public @Nullable String getPrologue() {
        return prologue;
    }

    /** For launcher=sbatch or ssh: commands for bash that run before the ranks are launched, such as module load openmpi. */
    public void setPrologue(@Nullable String prologue) {
        this.prologue = prologue;
    }

    public LauncherKind getBatchLauncher() {
        return batchLauncher;
    }

    /** For launcher=sbatch: what starts the ranks inside each batch job, mpirun or srun. */
    public void setBatchLauncher(LauncherKind batchLauncher) {
        this.batchLauncher = batchLauncher;
    }

    public int getMinJobs() {
        return minJobs;
    }

    /** For launcher=sbatch: how many jobs are kept without work, once the world has started. */
    public void setMinJobs(int minJobs) {
        this.minJobs = minJobs;
    }

    public @Nullable Integer getMaxJobs() {
        return maxJobs;
    }

    /** For launcher=sbatch: how many jobs take tasks at once. The default is 1, or as many as ranks and ranksPerJob make. */
    public void setMaxJobs(@Nullable Integer maxJobs) {
        this.maxJobs = maxJobs;
    }

    public @Nullable String getSsh() {
        return ssh;
    }

    /** The command that reaches the cluster's login node, such as ssh -F config login. It must need no password. */
    public void setSsh(@Nullable String ssh) {
        this.ssh = ssh;
    }

    public @Nullable String getRemoteDirectory() {
        return remoteDirectory;
    }

    /** With ssh: the ranks' working directory on the cluster. The default is camel-mpi in the home folder there. */
    public void setRemoteDirectory(@Nullable String remoteDirectory) {
        this.remoteDirectory = remoteDirectory;
    }

    public @Nullable String getStage() {
        return stage;
    }

    /** With ssh: files and folders of the host, separated by commas, that are copied into remoteDirectory before the first job. */
    public void setStage(@Nullable String stage) {
        this.stage = stage;
    }

    public Duration getReconnectTimeout() {
        return reconnectTimeout;
    }

    /** With ssh: how long jobs outlast a lost connection. */
    public void setReconnectTimeout(Duration reconnectTimeout) {
        this.reconnectTimeout = reconnectTimeout;
    }

    /**
     * Makes the default one job for each machine, for work that needs no collectives across them. The option ranksPerJob
     * overrides it.
     *
     * @param leastRanks what one task needs; machines with fewer share a job
     */
    @Internal
    public void useOneJobPerMachine(int leastRanks) {
        leastRanksPerJob = Math.max(1, leastRanks);
    }

    /** What {@link #useOneJobPerMachine} was given, or 0. */
    int leastRanksPerJob() {
        return leastRanksPerJob;
    }

    /** Whether the ranks have other files than the host, as with the option ssh. */
    @Internal
    public boolean usesRemoteFiles() {
        return ssh != null || remoteDirectory != null;
    }

    /** Whether jobs are started through an agent, so that the host need have neither MPI nor the ranks' Java. */
    @Internal
    public boolean launchesIndirectly() {
        return usesRemoteFiles() || launcher == LauncherKind.SBATCH;
    }

    /** Where the devices decide the number of ranks, gives each device as many as such tasks need to keep it busy. */
    @Internal
    public void fitRanksToDevices(int cpusPerTask, double gpusPerTask) {
        ranksPerDevice = cpusPerTask * (gpusPerTask < 1 ? Math.floor(1 / gpusPerTask + 1e-6) : 1 / gpusPerTask);
    }

    /** The number of ranks, given a layout that has one per device if neither is set. */
    int ranksFor(JobLayout layout) {
        int machines = layout.allocation().machines();
        return ranks != null || devices == null || devices.isBlank()
                ? layout.size()
                : machines * (int) Math.ceil(ranksPerDevice * layout.size() / machines - 1e-6);
    }
}
