package io.github.camelmpi.world.host;

import io.github.camelmpi.wire.Slice;
import io.github.camelmpi.wire.frame.InputBatch;
import io.github.camelmpi.world.schedule.Lane;
import io.github.camelmpi.world.schedule.Order;
import io.github.camelmpi.world.schedule.Receiver;
import io.github.camelmpi.world.schedule.Ticket;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The elements of a scatter between its feeder and the world's loop. Small ones that arrive before the loop next looks
 * share a ticket, so none waits for others to join it.
 */
final class Intake {

    private final Order order;
    private final Lane lane;
    private final Receiver receiver;
    private final boolean bundling;

    private List<Ticket> tickets = new ArrayList<>();
    private @Nullable InputBatch open;
    private long openIndex;
    private long nextIndex;

    Intake(Order order, Lane lane, Receiver receiver) {
        this.order = order;
        this.lane = lane;
        this.receiver = receiver;
        bundling = Ticket.canBundle(order);
    }

    /** Feeder: true if this is the first since {@link #take}, so that the loop must be told. */
    synchronized boolean add(long index, Slice input) {
        boolean first = open == null && tickets.isEmpty();
        if (bundling && InputBatch.suits(input)) {
            bundleFor(index).add(input);
        } else {
            closeBundle();
            tickets.add(Ticket.anywhere(order, lane, index, receiver, input));
        }
        nextIndex = index + 1;
        return first;
    }

    /** Loop. */
    synchronized List<Ticket> take() {
        closeBundle();
        List<Ticket> taken = tickets;
        tickets = new ArrayList<>();
        return taken;
    }

    /** An element that could not be encoded leaves a gap in the indices, which no bundle may span. */
    private InputBatch bundleFor(long index) {
        if (open == null || open.isFull() || index != nextIndex) {
            closeBundle();
            open = new InputBatch();
            openIndex = index;
        }
        return open;
    }

    private void closeBundle() {
        if (open != null) {
            tickets.add(Ticket.bundled(order, lane, openIndex, receiver, open));
            open = null;
        }
    }
}
