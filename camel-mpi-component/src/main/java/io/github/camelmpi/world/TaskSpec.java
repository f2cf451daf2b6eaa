package io.github.camelmpi.world;

import io.github.camelmpi.api.InvalidInputException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Which task to run, and how. It is immutable, and inputs that share one travel more cheaply. */
public final class TaskSpec {

    /** Hears what a task tells {@code TaskContext.progress}, on the world's own thread, so it must be quick. */
    @FunctionalInterface
    public interface ProgressListener {
        void progressed(int rank, long done, long total);
    }

    private final String name;
    private String runner;
    private @Nullable Duration timeout;
    private @Nullable Duration timeRequest;
    private @Nullable Integer retries;
    private int failureRetries;
    private boolean atMostOnce;
    private boolean replay;
    private @Nullable String communicator;
    private @Nullable Integer rank;
    private int ranksPerTask = 1;
    private Map<String, Object> headers = Map.of();
    private Map<String, String> variables = Map.of();
    private @Nullable Path logDirectory;
    private @Nullable ProgressListener progressListener;

    private TaskSpec(String name) {
        this.name = name;
        this.runner = name;
    }

    /** The task of that name, on any rank, without a timeout. */
    public static TaskSpec of(String name) {
        return new TaskSpec(name);
    }

    /** Limits each try, counted from its start on a rank. Null means no limit. */
    public TaskSpec withTimeout(@Nullable Duration timeout) {
        if (timeout != null && (timeout.isNegative() || timeout.isZero())) {
            throw new InvalidInputException("timeout is " + timeout.toMillis() + " ms, expected a positive time");
        }
        return with(spec -> spec.timeout = timeout);
    }

    /** Starts the task only in a job that has this long left before its wall time. Null leaves that to experience. */
    public TaskSpec withTimeRequest(@Nullable Duration timeRequest) {
        if (timeRequest != null && (timeRequest.isNegative() || timeRequest.isZero())) {
            throw new InvalidInputException(
                    "timeRequest is " + timeRequest.toMillis() + " ms, expected a positive time");
        }
        return with(spec -> spec.timeRequest = timeRequest);
    }

    /** How many more tries the task gets after it has killed its rank. The default is the world's. */
    public TaskSpec withRetries(int retries) {
        return with(spec -> spec.retries = atLeast(0, "retries", retries));
    }

    /** How many more tries the task gets after it has thrown or timed out. The default is none. */
    public TaskSpec withFailureRetries(int failureRetries) {
        return with(spec -> spec.failureRetries = atLeast(0, "failureRetries", failureRetries));
    }

    /** Never runs the task twice: it is not sent ahead, and if the world dies its outcome is unknown. */
    public TaskSpec withAtMostOnce(boolean atMostOnce) {
        return with(spec -> spec.atMostOnce = atMostOnce);
    }

    /** Runs work on all ranks again if the world dies under it. */
    public TaskSpec withReplay(boolean replay) {
        return with(spec -> spec.replay = replay);
    }

    /** Keeps the work on the ranks of a named communicator. Null means the whole world. */
    public TaskSpec withCommunicator(@Nullable String communicator) {
        return with(spec -> spec.communicator = communicator);
    }

    /** Keeps the work on one rank, whatever its communicator. */
    public TaskSpec withRank(int rank) {
        return with(spec -> spec.rank = atLeast(0, "rank", rank));
    }

    /** Gives each submitted or scattered input its own group of ranks. */
    public TaskSpec withRanksPerTask(int ranksPerTask) {
        return with(spec -> spec.ranksPerTask = atLeast(1, "ranksPerTask", ranksPerTask));
    }

    /** Sets what the task sees as {@code TaskContext.headers}. */
    public TaskSpec withHeaders(Map<String, ?> headers) {
        return with(spec -> spec.headers = Map.copyOf(headers));
    }

    /** Sets {@code TaskContext.variables}. A program gets each as {@code {name}} and as {@code CAMEL_MPI_NAME}. */
    public TaskSpec withVariables(Map<String, String> variables) {
        return with(spec -> spec.variables = Map.copyOf(variables));
    }

    /** Keeps a one-shot program's {@code stdout.log} and {@code stderr.log} in a folder. */
    public TaskSpec withLogDirectory(@Nullable Path logDirectory) {
        return with(spec -> spec.logDirectory = logDirectory);
    }

    /** Sets who hears of the task's progress. */
    public TaskSpec withProgressListener(@Nullable ProgressListener progressListener) {
        return with(spec -> spec.progressListener = progressListener);
    }

    /** Has the ranks start another task, which runs this one in its own way. Errors still name this one. */
    public TaskSpec withRunner(String runner) {
        return with(spec -> spec.runner = runner);
    }

    public String name() {
        return name;
    }

    /** The task that the ranks start: this one, unless it was given a runner. */
    public String runner() {
        return runner;
    }

    public Optional<Duration> timeout() {
        return Optional.ofNullable(timeout);
    }

    public Optional<Duration> timeRequest() {
        return Optional.ofNullable(timeRequest);
    }

    public OptionalInt retries() {
        return retries == null ? OptionalInt.empty() : OptionalInt.of(retries);
    }

    public int failureRetries() {
        return failureRetries;
    }

    public boolean atMostOnce() {
        return atMostOnce;
    }

    public boolean replay() {
        return replay;
    }

    public Optional<String> communicator() {
        return Optional.ofNullable(communicator);
    }

    public OptionalInt rank() {
        return rank == null ? OptionalInt.empty() : OptionalInt.of(rank);
    }

    public int ranksPerTask() {
        return ranksPerTask;
    }

    public Map<String, Object> headers() {
        return headers;
    }

    public Map<String, String> variables() {
        return variables;
    }

    public Optional<Path> logDirectory() {
        return Optional.ofNullable(logDirectory);
    }

    public Optional<ProgressListener> progressListener() {
        return Optional.ofNullable(progressListener);
    }

    private TaskSpec with(Consumer<TaskSpec> change) {
        TaskSpec copy = new TaskSpec(name);
        copy.runner = runner;
        copy.timeout = timeout;
        copy.timeRequest = timeRequest;
        copy.rank = rank;
        copy.retries = retries;
        copy.failureRetries = failureRetries;
        copy.atMostOnce = atMostOnce;
        copy.replay = replay;
        copy.communicator = communicator;
        copy.ranksPerTask = ranksPerTask;
        copy.headers = headers;
        copy.variables = variables;
        copy.logDirectory = logDirectory;
        copy.progressListener = progressListener;
        change.accept(copy);
        if (copy.atMostOnce && (copy.replay || copy.failureRetries > 0)) {
            throw new InvalidInputException(
                    "atMostOnce contradicts " + (copy.replay ? "replay" : "failureRetries") + " on task " + name);
        }
        return copy;
    }

    private static int atLeast(int least, String option, int value) {
        if (value < least) {
            throw new InvalidInputException(option + " is " + value + ", expected " + least + " or more");
        }
        return value;
    }
}
