package io.github.camelmpi.world;

import io.github.camelmpi.wire.frame.Frame;
import io.github.camelmpi.world.WorldStatus.State;
import io.github.camelmpi.world.schedule.TaskCounters;
import io.github.camelmpi.world.schedule.WorldListener;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Keeps a world's status from its events. */
final class StatusTracker implements WorldListener {

    private final TaskCounters counters;
    private State state = State.IDLE;
    private List<WorldStatus.Rank> ranks = List.of();
    private int restarts;
    private @Nullable String problem;

    StatusTracker(TaskCounters counters) {
        this.counters = counters;
    }

    WorldStatus status() {
        return new WorldStatus(
                state,
                ranks,
                counters.queued(),
                counters.busyWorkers(),
                counters.completed(),
                counters.failed(),
                restarts,
                problem);
    }

    @Override
    public void jobLaunching(int job, boolean restart) {
        enter(restart ? State.RELAUNCHING : State.LAUNCHING, problem);
        restarts += restart ? 1 : 0;
    }

    @Override
    public void jobJoined(int job, List<Frame.Ready> ready) {
        enter(State.RUNNING, null);
        ranks = IntStream.range(0, ready.size())
                .mapToObj(rank -> describe(rank, ready.get(rank)))
                .toList();
    }

    @Override
    public void jobLeft(int job) {
        enter(state == State.RUNNING ? State.IDLE : state, problem);
    }

    @Override
    public void restartPending(String why) {
        enter(State.RELAUNCHING, why);
    }

    @Override
    public void broken(String why) {
        enter(State.BROKEN, why);
    }

    @Override
    public void closed(@Nullable String why) {
        enter(State.CLOSED, why);
    }

    private void enter(State next, @Nullable String why) {
        state = next;
        problem = why;
        ranks = List.of();
    }

    private static WorldStatus.Rank describe(int rank, Frame.Ready who) {
        return new WorldStatus.Rank(rank, who.host(), who.pid(), who.localRank(), who.device(), who.tasks());
    }
}
