package io.github.camelmpi.world;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.wire.ByteWriter;
import io.github.camelmpi.wire.Slice;
import io.github.camelmpi.wire.frame.TaskDescriptor;
import io.github.camelmpi.wire.payload.Headers;
import io.github.camelmpi.wire.payload.Payloads;
import io.github.camelmpi.world.schedule.DurationEstimate;
import io.github.camelmpi.world.schedule.ReadyQueue;
import io.github.camelmpi.world.schedule.TaskDefinition;
import io.github.camelmpi.world.schedule.TaskResources;
import io.github.camelmpi.world.supervise.CommunicatorTable;
import io.github.camelmpi.world.supervise.PoolPlan;
import io.github.camelmpi.world.supervise.WorldSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Prepares what a caller asks for, on the caller's thread, so that the world's loop has only to schedule it. */
final class TaskPreparer {

    /** A spec as the scheduler takes it, the queue in which its submitted tasks wait, and how many ranks each takes. */
    record Prepared(TaskSpec spec, TaskDefinition definition, ReadyQueue queue, int ranks) {}

    /** What the tasks of one queue need of a job. 0 ranks per task stands for work on all ranks. */
    private record QueueKey(
            @Nullable String communicator,
            OptionalInt rank,
            int ranksPerTask,
            Optional<Duration> timeRequest,
            TaskResources resources,
            int priority) {}

    private final WorldSettings settings;
    private final PoolPlan pool;
    private final CommunicatorTable communicators;
    private final ResourceCheck resourceCheck;
    private final Set<String> advised = ConcurrentHashMap.newKeySet();
    private final Map<String, DurationEstimate> durations = new ConcurrentHashMap<>();
    private final Map<QueueKey, ReadyQueue> queues = new ConcurrentHashMap<>();
    private volatile @Nullable Prepared latest;

    TaskPreparer(WorldSettings settings, PoolPlan pool, CommunicatorTable communicators) {
        this.settings = settings;
        this.pool = pool;
        this.communicators = communicators;
        resourceCheck = new ResourceCheck(settings.ranks());
    }

    Slice encode(@Nullable Object input) {
        return Payloads.encodeToSend(input, settings.ranks().maxPayloadBytes());
    }

    /** One to encode many inputs with, one after the other. */
    ByteWriter newWriter() {
        return new ByteWriter(64, settings.ranks().maxPayloadBytes(), true);
    }

    /** For work on any rank, or on any group of {@code ranksPerTask}. */
    Prepared onAnyRank(TaskSpec spec) {
        Prepared prepared = latest;
        if (prepared == null || !prepared.spec().isLike(spec)) {
            resourceCheck
                    .advice(spec)
                    .filter(advised::add)
                    .ifPresent(LoggerFactory.getLogger(TaskPreparer.class)::warn);
            prepared = new Prepared(spec, define(spec), queue(spec, spec.ranksHeld()), spec.ranksHeld());
            latest = prepared;
        }
        return prepared;
    }

    Prepared onAllRanks(TaskSpec spec) {
        if (spec.ranksPerTask() > 1) {
            throw new InvalidInputException(
                    "ranksPerTask does not apply to work on all ranks; use a communicator for task " + spec.name());
        }
        if (!ResourceCheck.of(spec).isNone()) {
            throw new InvalidInputException(
                    "task " + spec.name() + " runs on all ranks, so it cannot ask for cores or devices");
        }
        int ranks = spec.rank().isPresent() ? 1 : groupSize(spec.communicator().orElse(null));
        return new Prepared(spec, define(spec), queue(spec, 0), ranks);
    }

    int groupSize(@Nullable String key) {
        if (key == null) {
            return pool.ranksPerJob();
        }
        List<Integer> members = communicators.members(key);
        if (pool.mostInOneJob(members) < members.size()) {
            throw new InvalidInputException("communicator " + key + " has the ranks " + members
                    + ", which are in several jobs, but work on all its ranks runs within one (ranksPerJob is "
                    + pool.ranksPerJob() + ")");
        }
        return members.size();
    }

    private TaskDefinition define(TaskSpec spec) {
        TaskResources resources = ResourceCheck.of(spec);
        resourceCheck.check(spec, resources);
        // A path that is relative stays so for ranks that have a working directory of their own.
        Path directory = Path.of(settings.ranks().programs().directory());
        TaskDescriptor descriptor = new TaskDescriptor(
                spec.runner(),
                spec.name(),
                spec.timeout().map(WorldSettings::nanos).orElse(0L),
                Headers.encode(spec.headers()),
                spec.variables(),
                spec.logDirectory()
                        .map(path -> directory.resolve(path).toString())
                        .orElse(null),
                List.of(),
                null);
        return new TaskDefinition(
                spec.name(),
                descriptor,
                spec.ranksPerTask(),
                spec.retries().orElse(settings.retries()),
                spec.failureRetries(),
                spec.atMostOnce(),
                spec.replay(),
                spec.timeRequest().map(WorldSettings::nanos).orElse(0L),
                resources,
                spec.priority(),
                spec.deadline().map(WorldSettings::nanos).orElse(0L),
                durations.computeIfAbsent(spec.runner() + " " + spec.name(), name -> new DurationEstimate()),
                spec.progressListener()
                        .<TaskDefinition.ProgressTarget>map(listener -> listener::progressed)
                        .orElse(null));
    }

    private ReadyQueue queue(TaskSpec spec, int ranksPerTask) {
        QueueKey key = new QueueKey(
                spec.communicator().orElse(null),
                spec.rank(),
                ranksPerTask,
                spec.timeRequest(),
                ResourceCheck.of(spec),
                spec.priority());
        ReadyQueue known = queues.get(key);
        return known != null ? known : queues.computeIfAbsent(key, this::newQueue);
    }

    private ReadyQueue newQueue(QueueKey key) {
        if (key.rank().orElse(0) >= pool.size()) {
            throw new InvalidInputException(
                    "rank is " + key.rank().getAsInt() + ", but the world has ranks 0 to " + (pool.size() - 1));
        }
        List<Integer> members =
                key.rank().isPresent() ? List.of(key.rank().getAsInt()) : communicators.members(key.communicator());
        int most = pool.mostInOneJob(members);
        if (key.ranksPerTask() > most) {
            throw new InvalidInputException((key.resources().isNone()
                            ? "ranksPerTask is " + key.ranksPerTask()
                            : "a task with " + key.resources() + " can never start: it needs " + key.ranksPerTask()
                                    + " ranks, one for each core")
                    + ", but "
                    + (key.communicator() == null ? "the world" : "communicator " + key.communicator()) + " has only "
                    + most
                    + (most < members.size() ? " in one job (ranksPerJob)" : ""));
        }
        return new ReadyQueue(members);
    }
}
