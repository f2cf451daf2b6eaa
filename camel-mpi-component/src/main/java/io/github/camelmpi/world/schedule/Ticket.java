package io.github.camelmpi.world.schedule;

import io.github.camelmpi.wire.Slice;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The host's record of one task, kept until the task is done. Once it is queued, only the scheduler touches it. */
public final class Ticket {

    enum State {
        NEW,
        QUEUED,
        SENT,
        DONE
    }

    final Order order;
    final Lane lane;
    final long index;
    final Receiver receiver;
    final Slice input;
    final @Nullable Group group;

    State state = State.NEW;
    /** The present try's id; each try has a new one. */
    long id;

    int attempt;
    int rank = -1;
    /** The estimate that its slot counted for it. */
    long expectedNanos;
    /** Deaths for which it was a suspect. */
    int deaths;
    /** Tries that threw or timed out. */
    int failures;
    /** Whether it must have a rank to itself, with nothing queued before or behind it. */
    boolean alone;

    boolean cancelled;
    /** Whether its present try was interrupted and went on. */
    boolean stuck;

    private Ticket(Order order, Lane lane, long index, Receiver receiver, Slice input, @Nullable Group group) {
        this.order = order;
        this.lane = lane;
        this.index = index;
        this.receiver = receiver;
        this.input = input;
        this.group = group;
        alone = group != null || order.spec().atMostOnce();
    }

    /** A task for any rank of the lane, or any {@code ranksPerTask} of them. */
    public static Ticket anywhere(Order order, Lane lane, long index, Receiver receiver, Slice input) {
        int width = order.spec().ranksPerTask();
        return new Ticket(order, lane, index, receiver, input, width == 1 ? null : new Group(width, null));
    }

    /** A task for every rank of the lane, with an input for each. */
    public static Ticket everywhere(Order order, Lane lane, Receiver receiver, List<Slice> inputs) {
        return new Ticket(order, lane, 0, receiver, Slice.EMPTY, new Group(inputs.size(), inputs));
    }

    public long index() {
        return index;
    }

    /** What it holds in memory, roughly. */
    public int bytes() {
        return input.length() + order.call().headers().length();
    }

    String task() {
        return order.spec().name();
    }
}
