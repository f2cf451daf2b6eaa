package io.github.camelmpi.rank;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.PayloadException;
import io.github.camelmpi.collective.CollectiveRuntime;
import io.github.camelmpi.installation.InstallationOptions;
import io.github.camelmpi.rank.log.TaskLogContext;
import io.github.camelmpi.support.concurrent.Daemons;
import io.github.camelmpi.transport.Channel;
import io.github.camelmpi.transport.RenumberedChannel;
import io.github.camelmpi.wire.BufferPool;
import io.github.camelmpi.wire.Slice;
import io.github.camelmpi.wire.frame.Assignment;
import io.github.camelmpi.wire.frame.Frame;
import io.github.camelmpi.wire.frame.RankSettings;
import io.github.camelmpi.wire.frame.Result;
import io.github.camelmpi.wire.payload.Payloads;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A rank's task thread: it loads the tasks, runs one at a time, and closes them. */
final class TaskRunner {

    private final Channel world;
    private final RankSettings settings;
    private final int worldSize;
    private final int rankInJob;
    private final int jobSize;
    private final Thread thread;
    private final TaskQueue queue;
    private final TaskLogContext logContext = new TaskLogContext();
    private final CompletableFuture<CollectiveRuntime> collectives = new CompletableFuture<>();

    TaskRunner(Channel job, Frame.Welcome welcome, Runnable wakeControl) {
        world = RenumberedChannel.of(job, welcome.firstRank());
        settings = welcome.settings();
        worldSize = welcome.worldSize();
        rankInJob = job.rank();
        jobSize = job.size();
        thread = Daemons.create("camel-mpi-task-" + world.rank(), this::run);
        queue = new TaskQueue(thread, wakeControl);
    }

    void start() {
        thread.start();
    }

    TaskQueue queue() {
        return queue;
    }

    RankSettings settings() {
        return settings;
    }

    /** Any thread. */
    void register(Frame.Named named) {
        collectives.thenAccept(communicators -> communicators.register(named.key(), named.members()));
    }

    private void run() {
        try (CollectiveRuntime communicators = new CollectiveRuntime(
                        world,
                        Duration.ofNanos(settings.collectiveTimeoutNanos()),
                        (key, members) -> queue.post(new Frame.Named(key, members)));
                TaskCatalog catalog = new TaskCatalog()) {
            collectives.complete(communicators);
            Map<String, String> environment =
                    InstallationOptions.environmentWith(settings.programs().environment());
            RankLocation location = RankLocation.detect(world.rank(), rankInJob, settings.devices(), environment);
            LocalRank rank = new LocalRank(
                    world.rank(),
                    worldSize,
                    location.host(),
                    location.localRank(),
                    Optional.ofNullable(location.device()),
                    settings.properties(),
                    catalog);
            catalog.load(settings, rank, queue::post);
            long pid = ProcessHandle.current().pid();
            queue.post(new Frame.Ready(
                    jobSize,
                    rank.host(),
                    pid,
                    rank.localRank(),
                    location.device(),
                    catalog.names(),
                    location.hardware(settings.devices(), environment)));
            for (Assignment next = queue.await(); next != null; next = queue.await()) {
                while (next != null) {
                    logContext.setRunning(next);
                    next = run(next, rank, communicators);
                }
                logContext.setRunning(null);
            }
        } catch (Throwable e) {
            queue.post(new Frame.NotReady(TaskErrors.chain(e)));
            return;
        }
        queue.post(new Frame.Stopped());
    }

    /** Runs one task, and returns the next if one was waiting. */
    private @Nullable Assignment run(Assignment assignment, LocalRank rank, CollectiveRuntime communicators) {
        RunningTask context = new RunningTask(assignment, rank, communicators, queue);
        Slice value;
        Slice headers;
        try {
            context.joinGroup();
            TaskCatalog.Entry entry = started(assignment, rank);
            Object input = Payloads.decode(assignment.input());
            BufferPool.release(assignment.input());
            value = encode(entry.run(input, context));
            headers = context.encodeResultHeaders();
            context.leaveGroup(null);
        } catch (Throwable e) {
            TaskErrors.delayIfExiting();
            context.leaveGroup(e);
            return queue.finish(
                    assignment.id(), TaskErrors.status(e), Result.encode(TaskErrors.remote(e)), Slice.EMPTY);
        }
        return queue.finish(assignment.id(), Result.Status.RETURNED, value, headers);
    }

    /** A start hook may load a model for minutes, so it does not count against the first task's timeout. */
    private TaskCatalog.Entry started(Assignment assignment, LocalRank rank) throws Exception {
        TaskCatalog.Entry entry = rank.catalog().find(assignment.descriptor().task());
        if (!entry.isStarted()) {
            long timeout = assignment.descriptor().timeoutNanos();
            queue.restartTimer(timeout == 0 ? 0 : Math.max(timeout, settings.startTimeoutNanos()));
            rank.catalog().start(entry, rank);
            queue.restartTimer(timeout);
        }
        return entry;
    }

    private Slice encode(@Nullable Object result) {
        try {
            return Payloads.encodeToSend(result, settings.maxPayloadBytes());
        } catch (PayloadException e) {
            throw new MpiException("its result cannot be sent: " + e.getMessage(), e);
        }
    }
}
