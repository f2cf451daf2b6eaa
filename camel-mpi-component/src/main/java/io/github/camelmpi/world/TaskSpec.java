package io.github.camelmpi.world;

import io.github.camelmpi.api.Internal;
import io.github.camelmpi.api.InvalidInputException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Which task to run, and how. It is immutable, and inputs that share one travel more cheaply. */
public final class TaskSpec {

    /** Hears what a task tells {@code TaskContext.progress}, on the world's own thread, so it must be quick. */
    @FunctionalInterface
    public interface ProgressListener {
        void progressed(int rank, long done, long total);

        /** The same, with the element's place in a scatter, which is otherwise 0. */
        default void progressed(long index, int rank, long done, long total) {
            progressed(rank, done, total);
        }
    }

    /** Hears what a submitted trial tells {@code TaskContext.report}, on the world's own thread, so it must be quick. */
    @FunctionalInterface
    @Internal
    public interface ReportListener {
        /**
         * Every report comes, in order, and before the task's outcome.
         *
         * @param stop asks the task to stop, and gives it that long before it is cancelled; any thread may call it later
         */
        void reported(long step, double loss, Consumer<Duration> stop);
    }

    private static final int HIGHEST_PRIORITY = 1000;
    private static final int MOST_RANKS = 1 << 15;

    /** Filled in by {@link #with}, and then never changed. Specs that differ only in their exchange share them. */
    private static final class Options {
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
        private @Nullable ReportListener reportListener;
        private @Nullable Integer cpusPerTask;
        private @Nullable Double gpusPerTask;
        private @Nullable Integer mpiRanks;
        private boolean pin;
        private int priority;
        private @Nullable Duration deadline;
        private int maxFailures = Integer.MAX_VALUE;

        Options(String runner) {
            this.runner = runner;
        }

        Options copy() {
            Options copy = new Options(runner);
            copy.timeout = timeout;
            copy.timeRequest = timeRequest;
            copy.retries = retries;
            copy.failureRetries = failureRetries;
            copy.atMostOnce = atMostOnce;
            copy.replay = replay;
            copy.communicator = communicator;
            copy.rank = rank;
            copy.ranksPerTask = ranksPerTask;
            copy.headers = headers;
            copy.variables = variables;
            copy.logDirectory = logDirectory;
            copy.progressListener = progressListener;
            copy.reportListener = reportListener;
            copy.cpusPerTask = cpusPerTask;
            copy.gpusPerTask = gpusPerTask;
            copy.mpiRanks = mpiRanks;
            copy.pin = pin;
            copy.priority = priority;
            copy.deadline = deadline;
            copy.maxFailures = maxFailures;
            return copy;
        }
    }

    private final String name;
    private final Options options;
    private final @Nullable String exchangeId;

    private TaskSpec(String name, Options options, @Nullable String exchangeId) {
        this.name = name;
        this.options = options;
        this.exchangeId = exchangeId;
    }

    /** The task of that name, on any rank, without a timeout. */
    public static TaskSpec of(String name) {
        return new TaskSpec(name, new Options(name), null);
    }

    /** Limits each try, counted from its start on a rank. Null means no limit. */
    public TaskSpec withTimeout(@Nullable Duration timeout) {
        return with(spec -> spec.timeout = positive("timeout", timeout));
    }

    /** Starts the task only in a job that has this long left before its wall time. Null leaves that to experience. */
    public TaskSpec withTimeRequest(@Nullable Duration timeRequest) {
        return with(spec -> spec.timeRequest = positive("timeRequest", timeRequest));
    }

    /** Fails the task if it has not finished this long after its submission, or that of its scatter. Null means no limit. */
    public TaskSpec withDeadline(@Nullable Duration deadline) {
        return with(spec -> spec.deadline = positive("deadline", deadline));
    }

    /** Cancels a scatter as soon as so many of its tasks have failed, in whatever order it is read. It then throws. */
    public TaskSpec withMaxFailures(int maxFailures) {
        return with(spec -> spec.maxFailures = atLeast(1, "maxFailures", maxFailures));
    }

    /** Lets the task start before all of a lower priority. It is from -1000 to 1000, and 0 by default. */
    public TaskSpec withPriority(int priority) {
        return with(spec -> spec.priority = within("priority", priority, -HIGHEST_PRIORITY, HIGHEST_PRIORITY));
    }

    /** Gives each process of the task so many cores of one machine, by keeping that many ranks from other work. */
    public TaskSpec withCpusPerTask(int cpusPerTask) {
        return with(spec -> spec.cpusPerTask = within("cpusPerTask", cpusPerTask, 1, MOST_RANKS));
    }

    /** Gives each process of the task so many devices of its machine, or a share of one, such as 0.25. */
    public TaskSpec withGpusPerTask(double gpusPerTask) {
        boolean whole = gpusPerTask >= 0 && gpusPerTask <= MOST_RANKS && gpusPerTask == Math.rint(gpusPerTask);
        if (!whole && !(gpusPerTask >= 0.001 && gpusPerTask < 1)) {
            throw new InvalidInputException("gpusPerTask is " + gpusPerTask
                    + ", expected a whole number, or a share of one device from 0.001, such as 0.25");
        }
        return with(spec -> spec.gpusPerTask = gpusPerTask);
    }

    /** Starts the task's program once, as an MPI job of its own with so many ranks. */
    public TaskSpec withMpiRanks(int mpiRanks) {
        return with(spec -> spec.mpiRanks = within("mpiRanks", mpiRanks, 1, MOST_RANKS));
    }

    /** Confines the task's program to the cores that it was given. */
    public TaskSpec withPin(boolean pin) {
        return with(spec -> spec.pin = pin);
    }

    /** Names the exchange whose work it is, for the ranks' logs and for snapshots. */
    @Internal
    public TaskSpec withExchangeId(@Nullable String exchangeId) {
        return new TaskSpec(name, options, exchangeId);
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

    /** Sets who hears a trial's reports. */
    @Internal
    public TaskSpec withReportListener(@Nullable ReportListener reportListener) {
        return with(spec -> spec.reportListener = reportListener);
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
        return options.runner;
    }

    public Optional<Duration> timeout() {
        return Optional.ofNullable(options.timeout);
    }

    public Optional<Duration> timeRequest() {
        return Optional.ofNullable(options.timeRequest);
    }

    public OptionalInt retries() {
        return options.retries == null ? OptionalInt.empty() : OptionalInt.of(options.retries);
    }

    public int failureRetries() {
        return options.failureRetries;
    }

    public boolean atMostOnce() {
        return options.atMostOnce;
    }

    public boolean replay() {
        return options.replay;
    }

    public Optional<String> communicator() {
        return Optional.ofNullable(options.communicator);
    }

    public OptionalInt rank() {
        return options.rank == null ? OptionalInt.empty() : OptionalInt.of(options.rank);
    }

    public int ranksPerTask() {
        return options.ranksPerTask;
    }

    public Map<String, Object> headers() {
        return options.headers;
    }

    public Map<String, String> variables() {
        return options.variables;
    }

    public Optional<Path> logDirectory() {
        return Optional.ofNullable(options.logDirectory);
    }

    public Optional<ProgressListener> progressListener() {
        return Optional.ofNullable(options.progressListener);
    }

    @Internal
    public Optional<ReportListener> reportListener() {
        return Optional.ofNullable(options.reportListener);
    }

    public OptionalInt cpusPerTask() {
        return options.cpusPerTask == null ? OptionalInt.empty() : OptionalInt.of(options.cpusPerTask);
    }

    public OptionalDouble gpusPerTask() {
        return options.gpusPerTask == null ? OptionalDouble.empty() : OptionalDouble.of(options.gpusPerTask);
    }

    public OptionalInt mpiRanks() {
        return options.mpiRanks == null ? OptionalInt.empty() : OptionalInt.of(options.mpiRanks);
    }

    public boolean pin() {
        return options.pin;
    }

    /** How many ranks each run keeps from other work. */
    @Internal
    public int ranksHeld() {
        return (int) Math.min(
                Integer.MAX_VALUE,
                (long) mpiRanks().orElse(options.ranksPerTask) * cpusPerTask().orElse(1));
    }

    public int priority() {
        return options.priority;
    }

    public Optional<Duration> deadline() {
        return Optional.ofNullable(options.deadline);
    }

    public int maxFailures() {
        return options.maxFailures;
    }

    @Internal
    public Optional<String> exchangeId() {
        return Optional.ofNullable(exchangeId);
    }

    /** Whether the two are known to differ only in their exchange. */
    boolean isLike(TaskSpec other) {
        return options.equals(other.options);
    }

    private TaskSpec with(Consumer<Options> change) {
        Options copy = options.copy();
        change.accept(copy);
        if (copy.mpiRanks != null && copy.ranksPerTask > 1) {
            throw new InvalidInputException("mpiRanks contradicts ranksPerTask on task " + name
                    + ": one starts an MPI job, the other separate copies");
        }
        if (copy.atMostOnce && (copy.replay || copy.failureRetries > 0)) {
            throw new InvalidInputException(
                    "atMostOnce contradicts " + (copy.replay ? "replay" : "failureRetries") + " on task " + name);
        }
        return new TaskSpec(name, copy, exchangeId);
    }

    private static int atLeast(int least, String option, int value) {
        if (value < least) {
            throw new InvalidInputException(option + " is " + value + ", expected " + least + " or more");
        }
        return value;
    }

    private static int within(String option, int value, int least, int most) {
        if (value < least || value > most) {
            throw new InvalidInputException(option + " is " + value + ", expected " + least + " to " + most);
        }
        return value;
    }

    private static @Nullable Duration positive(String option, @Nullable Duration time) {
        if (time != null && (time.isNegative() || time.isZero())) {
            throw new InvalidInputException(option + " is " + time.toMillis() + " ms, expected a positive time");
        }
        return time;
    }
}
