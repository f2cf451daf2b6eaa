package io.github.camelmpi.bench.simulation;

import static java.util.Objects.requireNonNull;

import io.github.camelmpi.wire.Slice;
import io.github.camelmpi.wire.frame.Assignment;
import io.github.camelmpi.wire.frame.Frame;
import io.github.camelmpi.wire.frame.Result;
import io.github.camelmpi.wire.payload.Payloads;
import java.util.ArrayDeque;
import java.util.List;
import java.util.function.Consumer;

/** The tasks of one rank, of which the first is running. */
final class SimulatedRank {

    private final Consumer<Frame> host;
    private final ArrayDeque<Assignment> tasks = new ArrayDeque<>(2);
    private long nanos;
    private long endsAt;

    SimulatedRank(Consumer<Frame> host) {
        this.host = host;
    }

    long endsAt() {
        return endsAt;
    }

    boolean isBusy() {
        return !tasks.isEmpty();
    }

    /** Tells whether it was idle, and so has started one of them. */
    boolean add(List<Assignment> assignments, long now) {
        boolean idle = tasks.isEmpty();
        tasks.addAll(assignments);
        if (idle) {
            start(now);
        }
        return idle;
    }

    /** Answers for the running task and starts the next. Returns how long the former took. */
    long finish() {
        Assignment done = tasks.remove();
        long took = nanos;
        host.accept(new Frame.Results(
                List.of(new Result(done.id(), Result.Status.RETURNED, took, done.input(), Slice.EMPTY))));
        if (isBusy()) {
            start(endsAt);
        }
        return took;
    }

    void giveBack() {
        host.accept(new Frame.Returned(
                tasks.stream().skip(1).mapToLong(Assignment::id).toArray()));
        while (tasks.size() > 1) {
            tasks.removeLast();
        }
    }

    private void start(long at) {
        nanos = 1_000L
                * (Integer) requireNonNull(Payloads.decode(tasks.element().input()));
        endsAt = at + nanos;
    }
}
