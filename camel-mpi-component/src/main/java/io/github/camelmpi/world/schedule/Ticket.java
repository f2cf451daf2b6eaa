package io.github.camelmpi.world.schedule;

import io.github.camelmpi.wire.Slice;
import io.github.camelmpi.wire.frame.Assignment;
import io.github.camelmpi.wire.frame.InputBatch;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The host's record of one task, kept until the task is done. Once it is queued, only the scheduler touches it.
 *
 * <p>While nothing has set them apart, consecutive tasks of a scatter share one ticket, whose index, id and
 * {@link #bytes} are those of the first. They are split as soon as one fails, is recalled, cancelled or lost.
 */
public final class Ticket {

    enum State {
        NEW,
        QUEUED,
        SENT,
        DONE
    }

    final Order order;
    final Lane lane;
    final Receiver receiver;
    final @Nullable Group group;

    final Slice input;
    private final @Nullable InputBatch bundle;

    /** Its first task's place in the bundle. */
    private int place;

    int tasks = 1;
    long index;
    State state = State.NEW;
    /** The present try's id; each try has a new one. Further tasks have the ids that follow. */
    long id;

    int attempt;
    int rank = -1;
    /** The estimate that its slot counted for each task. */
    long expectedNanos;
    /** When its present try left the host. */
    long sentAt;
    /** Deaths for which it was a suspect. */
    int deaths;
    /** Tries that threw or timed out. */
    int failures;
    /** Whether it must have a rank to itself, with nothing queued before or behind it. */
    boolean alone;

    boolean cancelled;
    /** Whether its present try was interrupted and went on. */
    boolean stuck;

    private Ticket(
            Order order,
            Lane lane,
            long index,
            Receiver receiver,
            Slice input,
            @Nullable Group group,
            @Nullable InputBatch bundle) {
        this.order = order;
        this.lane = lane;
        this.index = index;
        this.receiver = receiver;
        this.input = input;
        this.group = group;
        this.bundle = bundle;
        alone = group != null || order.spec().atMostOnce();
    }

    /** A task for any rank of the lane, or any {@code ranksPerTask} of them. */
    public static Ticket anywhere(Order order, Lane lane, long index, Receiver receiver, Slice input) {
        int width = order.spec().ranksPerTask();
        return new Ticket(order, lane, index, receiver, input, width == 1 ? null : new Group(width, null), null);
    }

    /** A task for every rank of the lane, with an input for each. */
    public static Ticket everywhere(Order order, Lane lane, Receiver receiver, List<Slice> inputs) {
        return new Ticket(order, lane, 0, receiver, Slice.EMPTY, new Group(inputs.size(), inputs), null);
    }

    /** Whether tasks of this order may share a ticket. */
    public static boolean canBundle(Order order) {
        return order.spec().ranksPerTask() == 1 && !order.spec().atMostOnce();
    }

    /** A task for each input, each for any rank of the lane. */
    public static Ticket bundled(Order order, Lane lane, long firstIndex, Receiver receiver, InputBatch inputs) {
        Ticket ticket = new Ticket(order, lane, firstIndex, receiver, Slice.EMPTY, null, inputs);
        ticket.tasks = inputs.size();
        return ticket;
    }

    /** What it holds in memory, roughly. */
    public int bytes() {
        return (int) bytes(1);
    }

    long bytes(int firstTasks) {
        int inputs = bundle == null ? input.length() : bundle.bytes(place, firstTasks);
        return inputs + (long) firstTasks * order.call().headers().length();
    }

    /** Its present try, unless it is a group's. */
    Assignment assignment() {
        return new Assignment(id, attempt, order.call(), tasks, bundle == null ? input : bundle.inputs(place, tasks));
    }

    /** Gives a ticket of their own to its first tasks, which are fewer than all. */
    Ticket splitOff(int firstTasks) {
        Ticket front = new Ticket(order, lane, index, receiver, input, null, bundle);
        front.place = place;
        front.tasks = firstTasks;
        front.state = state;
        front.id = id;
        front.attempt = attempt;
        front.rank = rank;
        front.expectedNanos = expectedNanos;
        front.sentAt = sentAt;
        drop(firstTasks);
        return front;
    }

    /** Forgets its first tasks, which are fewer than all. */
    void drop(int firstTasks) {
        place += firstTasks;
        tasks -= firstTasks;
        index += firstTasks;
        id += firstTasks;
    }

    /** Passes on a ticket for each task, in order. This one is the last. */
    void splitInto(Consumer<Ticket> singles) {
        while (tasks > 1) {
            singles.accept(splitOff(1));
        }
        singles.accept(this);
    }

    String task() {
        return order.spec().name();
    }
}
