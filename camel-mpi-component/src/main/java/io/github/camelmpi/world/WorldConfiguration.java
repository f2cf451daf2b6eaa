package io.github.camelmpi.world;

import io.github.camelmpi.api.Internal;
import io.github.camelmpi.wire.frame.ProgramSpec.JsonForm;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.camel.spi.Configurer;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriParams;
import org.jspecify.annotations.Nullable;

/** A world's options: its tasks, its limits and what it does about failures. */
@UriParams
@Configurer(extended = true)
public class WorldConfiguration extends LaunchConfiguration {

    @UriParam(label = "tasks")
    private Map<String, String> tasks = new LinkedHashMap<>();

    @UriParam(label = "tasks")
    private Map<String, String> taskProperties = new LinkedHashMap<>();

    @UriParam(label = "tasks")
    private @Nullable String taskRoutes;

    @UriParam(label = "programs")
    private Map<String, String> programs = new LinkedHashMap<>();

    @UriParam(label = "programs")
    private @Nullable String persistentPrograms;

    @UriParam(label = "programs")
    private boolean answerPipe;

    @UriParam(label = "programs")
    private @Nullable String resultRegex;

    @UriParam(label = "programs")
    private @Nullable String reportRegex;

    @UriParam(label = "programs")
    private boolean textResult;

    @UriParam(label = "programs")
    private boolean keepLauncherEnvironment;

    @UriParam(label = "programs", defaultValue = "CUDA_VISIBLE_DEVICES")
    private String deviceVariable = "CUDA_VISIBLE_DEVICES";

    @UriParam(label = "communicators")
    private Map<String, String> communicators = new LinkedHashMap<>();

    @UriParam(label = "communicators", defaultValue = "0")
    private Duration collectiveTimeout = Duration.ZERO;

    @UriParam(label = "limits", defaultValue = "65536")
    private int maxInFlight = 65536;

    @UriParam(label = "limits", defaultValue = "1073741824")
    private long maxPayloadBytes = 1L << 30;

    @UriParam(label = "failures", defaultValue = "2")
    private int retries = 2;

    @UriParam(label = "failures", defaultValue = "5")
    private int maxRestarts = 5;

    @UriParam(label = "failures", defaultValue = "30s")
    private Duration heartbeatTimeout = Duration.ofSeconds(30);

    @UriParam(label = "failures", defaultValue = "3s")
    private Duration interruptTimeout = Duration.ofSeconds(3);

    @UriParam(label = "launch", defaultValue = "2m")
    private Duration launchTimeout = Duration.ofMinutes(2);

    @UriParam(label = "launch", defaultValue = "0")
    private @Nullable Duration idleTimeout;

    @UriParam(label = "sbatch", defaultValue = "0")
    private Duration queueTimeout = Duration.ZERO;

    @UriParam(label = "failures")
    private @Nullable WhenUnavailable whenUnavailable;

    public Map<String, String> getTasks() {
        return tasks;
    }

    /** Java tasks: a class for each name. Tasks that ServiceLoader finds need no entry. */
    public void setTasks(Map<String, String> tasks) {
        this.tasks = tasks;
    }

    public Map<String, String> getTaskProperties() {
        return taskProperties;
    }

    /** Settings that a task reads from its context. */
    public void setTaskProperties(Map<String, String> taskProperties) {
        this.taskProperties = taskProperties;
    }

    public @Nullable String getTaskRoutes() {
        return taskRoutes;
    }

    /** Route classes and YAML resources, separated by commas, whose mpi:task: routes run on the ranks. */
    public void setTaskRoutes(@Nullable String taskRoutes) {
        this.taskRoutes = taskRoutes;
    }

    public Map<String, String> getPrograms() {
        return programs;
    }

    /** Programs as tasks: a command line for each name, split into words with quotes honoured. */
    public void setPrograms(Map<String, String> programs) {
        this.programs = programs;
    }

    public @Nullable String getPersistentPrograms() {
        return persistentPrograms;
    }

    /** The programs, separated by commas, that start once per rank and answer each line of JSON with one line. */
    public void setPersistentPrograms(@Nullable String persistentPrograms) {
        this.persistentPrograms = persistentPrograms;
    }

    public boolean isAnswerPipe() {
        return answerPipe;
    }

    /** Persistent programs write their answers to the pipe that CAMEL_MPI_RESULT names, and may print anything. */
    public void setAnswerPipe(boolean answerPipe) {
        this.answerPipe = answerPipe;
    }

    public boolean isTextResult() {
        return textResult;
    }

    /** A program's exit status alone decides its success: a result that is not JSON is text, and a missing one is null. */
    public void setTextResult(boolean textResult) {
        this.textResult = textResult;
    }

    public @Nullable String getResultRegex() {
        return resultRegex;
    }

    /** Takes a program's result from the last match in its output: the first group, or else the whole match. */
    public void setResultRegex(@Nullable String resultRegex) {
        this.resultRegex = resultRegex;
    }

    public @Nullable String getReportRegex() {
        return reportRegex;
    }

    /** Finds a trial's learning curve in a program's lines of output, by two groups named step and loss. */
    public void setReportRegex(@Nullable String reportRegex) {
        this.reportRegex = reportRegex;
    }

    /** Makes programs' inputs and results JSON text, so that every digit of every number passes through. */
    @Internal
    public void useJsonTextForPrograms() {
        taskProperties.put(JsonForm.PROPERTY, "text");
    }

    public boolean isKeepLauncherEnvironment() {
        return keepLauncherEnvironment;
    }

    /** Lets programs see the MPI launcher's variables and Slurm's per-task ones. */
    public void setKeepLauncherEnvironment(boolean keepLauncherEnvironment) {
        this.keepLauncherEnvironment = keepLauncherEnvironment;
    }

    public String getDeviceVariable() {
        return deviceVariable;
    }

    /**
     * The environment variable that gives a program its rank's device. Where ROCR_VISIBLE_DEVICES or
     * HIP_VISIBLE_DEVICES lists the job's devices, the default gives way to that variable.
     */
    public void setDeviceVariable(String deviceVariable) {
        this.deviceVariable = deviceVariable;
    }

    public Map<String, String> getCommunicators() {
        return communicators;
    }

    /** Named communicators: a list of ranks for each key, such as 0-3,8. */
    public void setCommunicators(Map<String, String> communicators) {
        this.communicators = communicators;
    }

    public Duration getCollectiveTimeout() {
        return collectiveTimeout;
    }

    /** How long a rank waits in a collective for members that are still busy; 0 waits as long as they run. */
    public void setCollectiveTimeout(Duration collectiveTimeout) {
        this.collectiveTimeout = collectiveTimeout;
    }

    public int getMaxInFlight() {
        return maxInFlight;
    }

    /**
     * How many submitted tasks may be unfinished before a producer waits. Each scatter has a window of this size too.
     */
    public void setMaxInFlight(int maxInFlight) {
        this.maxInFlight = maxInFlight;
    }

    public long getMaxPayloadBytes() {
        return maxPayloadBytes;
    }

    /** The largest input or result, in encoded bytes; at most 2,000,000,000. */
    public void setMaxPayloadBytes(long maxPayloadBytes) {
        this.maxPayloadBytes = maxPayloadBytes;
    }

    public int getRetries() {
        return retries;
    }

    /** How many more tries a task gets after it has killed its rank. */
    public void setRetries(int retries) {
        this.retries = retries;
    }

    public int getMaxRestarts() {
        return maxRestarts;
    }

    /** How many deaths in a row, with no task to blame and no work finished in between, the world survives. */
    public void setMaxRestarts(int maxRestarts) {
        this.maxRestarts = maxRestarts;
    }

    public Duration getHeartbeatTimeout() {
        return heartbeatTimeout;
    }

    /** How long a rank may be silent before it counts as dead. A busy task does not silence its rank. */
    public void setHeartbeatTimeout(Duration heartbeatTimeout) {
        this.heartbeatTimeout = heartbeatTimeout;
    }

    public Duration getInterruptTimeout() {
        return interruptTimeout;
    }

    /** How long an interrupted task may take to stop before the world is recycled. */
    public void setInterruptTimeout(Duration interruptTimeout) {
        this.interruptTimeout = interruptTimeout;
    }

    public Duration getLaunchTimeout() {
        return launchTimeout;
    }

    /** How long the ranks may take to become ready. Time in a queue does not count. */
    public void setLaunchTimeout(Duration launchTimeout) {
        this.launchTimeout = launchTimeout;
    }

    public Duration getIdleTimeout() {
        return idleTimeout != null
                ? idleTimeout
                : getLauncher() == LauncherKind.SBATCH ? Duration.ofMinutes(5) : Duration.ZERO;
    }

    /** Ends a job after this long without work; the next task launches it again. 0 keeps it. Under sbatch the default is 5m. */
    public void setIdleTimeout(Duration idleTimeout) {
        this.idleTimeout = idleTimeout;
    }

    public Duration getQueueTimeout() {
        return queueTimeout;
    }

    /** For launcher=sbatch: fails the waiting work if no job has started after this long. 0 waits as long as it takes. */
    public void setQueueTimeout(Duration queueTimeout) {
        this.queueTimeout = queueTimeout;
    }

    public @Nullable WhenUnavailable getWhenUnavailable() {
        return whenUnavailable;
    }

    /** Whether work fails or waits while no ranks can be had. The default is wait under sbatch, and otherwise fail. */
    public void setWhenUnavailable(@Nullable WhenUnavailable whenUnavailable) {
        this.whenUnavailable = whenUnavailable;
    }

    /** Whether the option whenUnavailable, or its default, is to wait. */
    @Internal
    public boolean waitsWhenUnavailable() {
        return whenUnavailable == null ? getLauncher() == LauncherKind.SBATCH : whenUnavailable == WhenUnavailable.WAIT;
    }
}
