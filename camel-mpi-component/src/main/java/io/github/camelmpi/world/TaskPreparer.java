package io.github.camelmpi.world;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.wire.Slice;
import io.github.camelmpi.wire.frame.TaskDescriptor;
import io.github.camelmpi.wire.payload.Headers;
import io.github.camelmpi.wire.payload.Payloads;
import io.github.camelmpi.world.schedule.DurationEstimate;
import io.github.camelmpi.world.schedule.ReadyQueue;
import io.github.camelmpi.world.schedule.TaskDefinition;
import io.github.camelmpi.world.supervise.CommunicatorTable;
import io.github.camelmpi.world.supervise.WorldSettings;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Prepares what a caller asks for, on the caller's thread, so that the world's loop has only to schedule it. */
final class TaskPreparer {

    /** A spec as the scheduler takes it, and the queue in which its submitted tasks wait. */
    record Prepared(TaskSpec spec, TaskDefinition definition, ReadyQueue queue) {}

    /** 0 ranks per task stands for work on all ranks. */
    private record QueueKey(@Nullable String communicator, int ranksPerTask) {}

    private final WorldSettings settings;
    private final CommunicatorTable communicators;
    private final Map<String, DurationEstimate> durations = new ConcurrentHashMap<>();
    private final Map<QueueKey, ReadyQueue> queues = new ConcurrentHashMap<>();
    private volatile @Nullable Prepared latest;

    TaskPreparer(WorldSettings settings, CommunicatorTable communicators) {
        this.settings = settings;
        this.communicators = communicators;
    }

    Slice encode(@Nullable Object input) {
        return Slice.of(Payloads.encode(input, settings.ranks().maxPayloadBytes()));
    }

    /** For work on any rank, or on any group of {@code ranksPerTask}. */
    Prepared onAnyRank(TaskSpec spec) {
        Prepared prepared = latest;
        if (prepared == null || !prepared.spec().equals(spec)) {
            prepared = new Prepared(spec, define(spec), queue(spec, spec.ranksPerTask()));
            latest = prepared;
        }
        return prepared;
    }

    Prepared onAllRanks(TaskSpec spec) {
        if (spec.ranksPerTask() > 1) {
            throw new InvalidInputException(
                    "ranksPerTask does not apply to work on all ranks; use a communicator for task " + spec.name());
        }
        return new Prepared(spec, define(spec), queue(spec, 0));
    }

    private TaskDefinition define(TaskSpec spec) {
        TaskDescriptor descriptor = new TaskDescriptor(
                spec.runner(),
                spec.timeout().map(WorldSettings::nanos).orElse(0L),
                Headers.encode(spec.headers()),
                spec.variables(),
                spec.logDirectory()
                        .map(path -> path.toAbsolutePath().toString())
                        .orElse(null),
                List.of());
        return new TaskDefinition(
                spec.name(),
                descriptor,
                spec.ranksPerTask(),
                spec.retries().orElse(settings.retries()),
                spec.failureRetries(),
                spec.atMostOnce(),
                spec.replay(),
                durations.computeIfAbsent(spec.runner(), name -> new DurationEstimate()),
                spec.progressListener()
                        .<TaskDefinition.ProgressTarget>map(listener -> listener::progressed)
                        .orElse(null));
    }

    private ReadyQueue queue(TaskSpec spec, int ranksPerTask) {
        String key = spec.communicator().orElse(null);
        List<Integer> members = communicators.members(key);
        if (ranksPerTask > members.size()) {
            throw new InvalidInputException("ranksPerTask is " + ranksPerTask + ", but "
                    + (key == null ? "the world" : "communicator " + key) + " has only " + members.size());
        }
        return queues.computeIfAbsent(new QueueKey(key, ranksPerTask), unused -> new ReadyQueue(members));
    }
}
