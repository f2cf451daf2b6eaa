package io.github.camelmpi.world.host;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.wire.Slice;
import io.github.camelmpi.wire.frame.TaskDescriptor;
import io.github.camelmpi.wire.payload.Headers;
import io.github.camelmpi.wire.payload.Payloads;
import io.github.camelmpi.world.TaskSpec;
import io.github.camelmpi.world.schedule.Lane;
import io.github.camelmpi.world.schedule.Order;
import io.github.camelmpi.world.schedule.Pace;
import io.github.camelmpi.world.supervise.CommunicatorTable;
import io.github.camelmpi.world.supervise.WorldSettings;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Prepares what a caller asks for, on the caller's thread, so that the world's loop has only to schedule it. */
final class Desk {

    /** An order and the lane that its submitted tickets share. */
    record Route(Order order, Lane lane) {}

    /** A width of 0 stands for work on all ranks. */
    private record LaneKey(@Nullable String communicator, int width) {}

    private final WorldSettings settings;
    private final CommunicatorTable communicators;
    private final Map<String, Pace> paces = new ConcurrentHashMap<>();
    private final Map<LaneKey, Lane> lanes = new ConcurrentHashMap<>();
    private volatile @Nullable Route latest;

    Desk(WorldSettings settings, CommunicatorTable communicators) {
        this.settings = settings;
        this.communicators = communicators;
    }

    Slice encode(@Nullable Object input) {
        return Slice.of(Payloads.encode(input, settings.ranks().maxPayloadBytes()));
    }

    /** For work on any rank, or on any group of {@code ranksPerTask}. */
    Route anywhere(TaskSpec spec) {
        Route route = latest;
        if (route == null || !route.order().spec().equals(spec)) {
            route = new Route(order(spec), lane(spec, spec.ranksPerTask()));
            latest = route;
        }
        return route;
    }

    Route everywhere(TaskSpec spec) {
        if (spec.ranksPerTask() > 1) {
            throw new InvalidInputException(
                    "ranksPerTask does not apply to work on all ranks; use a communicator for task " + spec.name());
        }
        return new Route(order(spec), lane(spec, 0));
    }

    private Order order(TaskSpec spec) {
        TaskDescriptor call = new TaskDescriptor(
                spec.runner(),
                spec.timeout().map(WorldSettings::nanos).orElse(0L),
                Headers.encode(spec.headers()),
                spec.variables(),
                spec.logDirectory()
                        .map(path -> path.toAbsolutePath().toString())
                        .orElse(null),
                List.of());
        return new Order(
                spec,
                call,
                spec.retries().orElse(settings.retries()),
                paces.computeIfAbsent(spec.runner(), name -> new Pace()));
    }

    private Lane lane(TaskSpec spec, int width) {
        String key = spec.communicator().orElse(null);
        List<Integer> members = communicators.members(key);
        if (width > members.size()) {
            throw new InvalidInputException("ranksPerTask is " + width + ", but "
                    + (key == null ? "the world" : "communicator " + key) + " has only " + members.size());
        }
        return lanes.computeIfAbsent(new LaneKey(key, width), unused -> new Lane(members));
    }
}
