package io.github.camelmpi.world.schedule;

import io.github.camelmpi.wire.Packet;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;

/** The tickets that one rank holds, in the order in which it runs them. */
final class Slot {

    /** How much work may wait behind the running task: enough to cover the trip to the host and back. */
    static final long AHEAD_NANOS = 50_000_000;

    /** Beside a longer task that trip is nothing, and a task that stays on the host is free to go anywhere. */
    private static final long LONGEST_AHEAD_NANOS = 1_000_000_000;

    private static final int MOST_TICKETS = 16_384;

    final int rank;
    final ArrayDeque<Ticket> tickets = new ArrayDeque<>();
    /** The ranks that could run at least one of its tickets. */
    final BitSet alternatives = new BitSet();

    long sentAt;
    long heardAt;
    boolean recalling;
    private long expectedNanos;
    private long bytes;

    Slot(int rank) {
        this.rank = rank;
    }

    static boolean canWaitOnARank(Ticket ticket) {
        Pace pace = ticket.order.pace();
        return !ticket.alone && pace.isKnown() && pace.nanos() < LONGEST_AHEAD_NANOS;
    }

    /** Whether half of its room is free. Filling it sooner would only cost more frames. */
    boolean isRunningLow() {
        return expectedNanos - tickets.element().expectedNanos < AHEAD_NANOS / 2;
    }

    /** Whether a busy rank should get this ticket ahead of time. */
    boolean hasRoomFor(Ticket ticket) {
        Ticket running = tickets.element();
        return canWaitOnARank(ticket)
                && canWaitOnARank(running)
                && expectedNanos - running.expectedNanos < AHEAD_NANOS
                && tickets.size() < MOST_TICKETS
                && bytes + ticket.bytes() < Packet.BATCH_BYTES;
    }

    void add(Ticket ticket) {
        tickets.add(ticket);
        expectedNanos += ticket.expectedNanos;
        bytes += ticket.bytes();
    }

    /** The ticket that a result must be for, since a rank answers in order. */
    Ticket expect(long id) {
        Ticket first = tickets.peek();
        if (first == null || first.id != id) {
            throw new IllegalStateException(
                    "rank " + rank + " answered for task id=" + id + ", which it was not running");
        }
        return first;
    }

    void removeFirst() {
        forget(tickets.remove());
    }

    List<Ticket> remove(long[] ids) {
        long[] sorted = ids.clone();
        Arrays.sort(sorted);
        Predicate<Ticket> named = ticket -> Arrays.binarySearch(sorted, ticket.id) >= 0;
        List<Ticket> removed = tickets.stream().filter(named).toList();
        tickets.removeIf(named);
        removed.forEach(this::forget);
        return removed;
    }

    private void forget(Ticket ticket) {
        expectedNanos -= ticket.expectedNanos;
        bytes -= ticket.bytes();
    }
}
