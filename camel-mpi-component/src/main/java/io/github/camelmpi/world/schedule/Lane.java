package io.github.camelmpi.world.schedule;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A queue of tickets for one set of ranks. Lanes take turns, so a long scatter does not hold back a single task. */
public final class Lane {

    final List<Integer> members;
    final BitSet ranks = new BitSet();
    private final BooleanSupplier paused;
    /** Tickets that came back. A pause does not hold them, since its end may depend on them. */
    private final ArrayDeque<Ticket> again = new ArrayDeque<>();

    private final ArrayDeque<Ticket> fresh = new ArrayDeque<>();

    private int size;

    /** Whether it is among the lanes that take turns. */
    boolean listed;
    /** The work that it was given in its present turn. */
    long servedNanos;

    int runningGroups;

    /** While {@code paused} says so, no ticket starts its first try. */
    public Lane(List<Integer> members, BooleanSupplier paused) {
        this.members = members;
        this.paused = paused;
        members.forEach(ranks::set);
    }

    public Lane(List<Integer> members) {
        this(members, () -> false);
    }

    public List<Integer> members() {
        return members;
    }

    void add(Ticket ticket) {
        fresh.add(ticket);
        size += ticket.tasks;
    }

    void putBack(Ticket ticket) {
        again.addFirst(ticket);
        size += ticket.tasks;
    }

    /** The ticket to send next. Those cancelled while they waited drop out here. */
    @Nullable
    Ticket peek() {
        Ticket ticket = peek(again);
        if (ticket != null) {
            return ticket;
        }
        ticket = peek(fresh);
        return ticket == null || paused.getAsBoolean() ? null : ticket;
    }

    /** Removes the first tasks of what {@link #peek} gave. */
    Ticket remove(int tasks) {
        ArrayDeque<Ticket> tickets = again.isEmpty() ? fresh : again;
        size -= tasks;
        return tasks < tickets.element().tasks ? tickets.element().splitOff(tasks) : tickets.remove();
    }

    /** In tasks. */
    int size() {
        return size;
    }

    /** Removes all, a ticket for each task. */
    List<Ticket> drain() {
        List<Ticket> all = new ArrayList<>(again);
        fresh.forEach(ticket -> ticket.splitInto(all::add));
        again.clear();
        fresh.clear();
        size = 0;
        return all;
    }

    private @Nullable Ticket peek(ArrayDeque<Ticket> tickets) {
        Ticket ticket = tickets.peek();
        while (ticket != null && ticket.state == Ticket.State.DONE) {
            size -= tickets.remove().tasks;
            ticket = tickets.peek();
        }
        return ticket;
    }
}
