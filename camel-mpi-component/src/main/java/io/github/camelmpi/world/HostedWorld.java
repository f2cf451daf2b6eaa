package io.github.camelmpi.world;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.support.concurrent.Futures;
import io.github.camelmpi.wire.Slice;
import io.github.camelmpi.world.flow.Credits;
import io.github.camelmpi.world.flow.Window;
import io.github.camelmpi.world.launch.Launcher;
import io.github.camelmpi.world.remote.RemoteCluster;
import io.github.camelmpi.world.schedule.Completion;
import io.github.camelmpi.world.schedule.ScheduledTask;
import io.github.camelmpi.world.schedule.TaskCounters;
import io.github.camelmpi.world.schedule.TaskOwner;
import io.github.camelmpi.world.supervise.CommunicatorTable;
import io.github.camelmpi.world.supervise.PoolPlan;
import io.github.camelmpi.world.supervise.WorldLoop;
import io.github.camelmpi.world.supervise.WorldSettings;
import io.github.camelmpi.world.supervise.WorldSupervisor;
import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The {@link World} of every launcher. It prepares work on the caller's thread and hands it to the world's loop. */
final class HostedWorld implements World {

    private static final Logger LOG = LoggerFactory.getLogger(HostedWorld.class);

    /** How many bytes of inputs, and of a scatter's unread results, may be held before intake pauses. */
    private static final long BUFFER_BYTES =
            Math.min(256L << 20, Runtime.getRuntime().maxMemory() / 16);

    final OutcomeDecoder decoder = new OutcomeDecoder();
    private final int size;
    private final @Nullable RemoteFiles remoteFiles;
    private final WorldSettings settings;
    private final CommunicatorTable communicators;
    private final TaskPreparer preparer;
    private final Credits credits;
    private final WorldLoop loop;
    private final WorldSupervisor supervisor;
    private final StatusTracker tracker;
    private final WorldControl control;
    private final Thread thread;
    private final ExecutorService feeders;
    private final ExecutorService completer;
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private volatile boolean closed;

    private HostedWorld(WorldConfiguration configuration, WorldSettings settings, PoolPlan pool) {
        this.settings = settings;
        size = pool.size();
        remoteFiles = configuration.usesRemoteFiles() && pool.source() instanceof RemoteCluster cluster
                ? new ClusterFiles(cluster)
                : null;
        SettingsCheck.unusedOptions(configuration, settings.ranks().programs()).forEach(LOG::warn);
        communicators = new CommunicatorTable(size, configuration.getCommunicators());
        preparer = new TaskPreparer(settings, pool, communicators);
        credits = new Credits(settings.maxInFlight(), 2 * size, BUFFER_BYTES);
        loop = new WorldLoop();
        TaskCounters counters = new TaskCounters();
        tracker = new StatusTracker(counters);
        ApplicationListeners listeners = new ApplicationListeners();
        supervisor = new WorldSupervisor(pool, settings, communicators, loop, counters, tracker.andThen(listeners));
        control = new HostedControl(this, supervisor, tracker, preparer, listeners);
        ClassLoader application = Thread.currentThread().getContextClassLoader();
        thread = daemon(new Thread(this::serve), "camel-mpi-world", application);
        feeders = Executors.newCachedThreadPool(work -> daemon(new Thread(work), "camel-mpi-feeder", application));
        // This pool adds a thread when a caller's action waits for another future.
        completer = new ForkJoinPool(
                Math.max(2, Runtime.getRuntime().availableProcessors()),
                owner -> daemon(new ForkJoinWorkerThread(owner) {}, "camel-mpi-result", application),
                null,
                true);
    }

    static World create(WorldConfiguration configuration) {
        WorldSettings settings =
                SettingsCheck.check(configuration, configuration.getLauncher() == LauncherKind.EMBEDDED);
        return start(configuration, settings, PoolPlans.of(configuration, settings));
    }

    /** A world whose jobs all come from that launcher. */
    static World create(WorldConfiguration configuration, Launcher launcher) {
        PoolPlan pool = PoolPlans.onOne(launcher, configuration);
        return start(configuration, SettingsCheck.check(configuration, launcher.isInProcess()), pool);
    }

    static World start(WorldConfiguration configuration, WorldSettings settings, PoolPlan pool) {
        try {
            HostedWorld world = new HostedWorld(configuration, settings, pool);
            world.thread.start();
            return world;
        } catch (RuntimeException e) {
            pool.source().close();
            throw e;
        }
    }

    @Override
    public void start() {
        CompletableFuture<Void> ready = new CompletableFuture<>();
        if (closed || !loop.execute(() -> supervisor.start(ready))) {
            throw stopped();
        }
        Futures.await(ready);
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public int groupSize(@Nullable String communicator) {
        return preparer.groupSize(communicator);
    }

    @Override
    public boolean isWaitingForRanks() {
        return settings.waitsWhenUnavailable() && tracker.hasNoRanks();
    }

    @Override
    public Optional<RemoteFiles> remoteFiles() {
        return Optional.ofNullable(remoteFiles);
    }

    @Override
    public List<Integer> members(@Nullable String communicator) {
        return communicators.members(communicator);
    }

    @Override
    public TaskDescription describe(String task) {
        return TaskDescription.of(task, settings.ranks());
    }

    @Override
    public void declare(String key, List<Integer> members) {
        if (communicators.add(key, members)) {
            List<Integer> declared = communicators.members(key);
            loop.execute(() -> supervisor.announce(key, declared));
        }
    }

    @Override
    public CompletableFuture<Outcome> submit(TaskSpec task, @Nullable Object input) {
        return submit(task, input, completer);
    }

    @Override
    public CompletableFuture<Outcome> submit(TaskSpec task, @Nullable Object input, Executor completer) {
        return Submission.start(
                this, preparer.onAnyRank(task), task.exchangeId().orElse(null), preparer.encode(input), completer);
    }

    @Override
    public Scatter scatter(TaskSpec task, Iterator<?> inputs, Scatter.Order order) {
        Window window = new Window(order == Scatter.Order.INPUT, settings.maxInFlight(), 2 * size, BUFFER_BYTES);
        ScatterRun run = new ScatterRun(preparer, decoder, task, inputs, window, loop, supervisor);
        if (closed) {
            run.cutOff(stopped());
        } else {
            run.start(feeders);
        }
        return run;
    }

    @Override
    public GroupRun all(TaskSpec task, @Nullable Object input) {
        TaskPreparer.Prepared prepared = preparer.onAllRanks(task);
        List<Slice> inputs = Collections.nCopies(prepared.ranks(), preparer.encode(input));
        return GroupSubmission.start(this, prepared, inputs, completer);
    }

    @Override
    public GroupRun each(TaskSpec task, List<?> inputs) {
        TaskPreparer.Prepared prepared = preparer.onAllRanks(task);
        int ranks = prepared.ranks();
        if (inputs.size() != ranks) {
            throw new InvalidInputException(
                    "task " + task.name() + " was given " + inputs.size() + " inputs for " + ranks + " ranks");
        }
        return GroupSubmission.start(
                this, prepared, inputs.stream().map(preparer::encode).toList(), completer);
    }

    @Override
    public List<JobStatus> jobs() {
        return tracker.jobs();
    }

    @Override
    public WorldStatus status() {
        return onLoop(tracker::status);
    }

    @Override
    public WorldControl control() {
        return control;
    }

    /** Runs a step on the world's loop and waits for it. Once the loop has ended, callers take turns in its place. */
    <T> T onLoop(Supplier<T> step) {
        if (Thread.currentThread().equals(thread)) {
            return step.get();
        }
        CompletableFuture<Supplier<T>> answer = new CompletableFuture<>();
        Runnable command = () -> {
            try {
                T value = step.get();
                answer.complete(() -> value);
            } catch (RuntimeException e) {
                answer.complete(() -> {
                    throw e;
                });
            }
        };
        if (!loop.execute(command)) {
            ended.join();
            synchronized (ended) {
                command.run();
            }
        }
        return answer.join().get();
    }

    @Override
    public void close(Duration drain) {
        closed = true;
        loop.execute(() -> supervisor.close(WorldSettings.nanos(drain)));
        if (Thread.currentThread().equals(thread)) {
            return;
        }
        try {
            thread.join();
        } catch (InterruptedException e) {
            // The caller is in a hurry, but must not go on while ranks still run.
            loop.execute(() -> supervisor.close(0));
            ended.join();
            Thread.currentThread().interrupt();
        }
        supervisor.requireSoundResults();
    }

    /** Waits for room, then queues the task. It finishes either way. */
    void admit(ScheduledTask task, long bytes, TaskOwner owner) {
        credits.acquire(bytes, task.definition().priority() > 0);
        if (closed || !loop.add(task)) {
            owner.finished(task, Completion.refused(0, stopped()));
        }
    }

    void release(long bytes) {
        credits.release(bytes);
    }

    void cancel(ScheduledTask task) {
        loop.execute(() -> supervisor.scheduler().cancel(task));
    }

    void stopEarly(ScheduledTask task, Duration grace) {
        loop.execute(() -> supervisor.scheduler().stopEarly(task, WorldSettings.nanos(grace)));
    }

    /** A result is delivered even if its executor has shut down. */
    static void deliver(Executor executor, Runnable delivery) {
        try {
            executor.execute(delivery);
        } catch (RejectedExecutionException e) {
            delivery.run();
        }
    }

    private void serve() {
        try {
            supervisor.run();
        } finally {
            feeders.shutdownNow();
            completer.shutdown();
            ended.complete(null);
        }
    }

    private MpiException stopped() {
        return ended.isDone() ? supervisor.stopped() : new WorldUnavailableException("the world is stopping");
    }

    private static <T extends Thread> T daemon(T thread, String name, @Nullable ClassLoader application) {
        thread.setName(name);
        thread.setDaemon(true);
        thread.setContextClassLoader(application);
        return thread;
    }
}
