package io.github.camelmpi.world.schedule;

import io.github.camelmpi.wire.frame.Packet;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;

/** The tickets that one rank holds, in the order in which it runs them. */
final class Slot {

    /** How much work may wait behind the running task: enough to cover the trip to the host and back. */
    static final long AHEAD_NANOS = 50_000_000;

    /** Beside a longer task that trip is nothing, and a task that stays on the host is free to go anywhere. */
    private static final long LONGEST_AHEAD_NANOS = 1_000_000_000;

    private static final int MOST_TASKS = 16_384;

    final int rank;
    /** The ranks that could run at least one of its tickets. */
    final BitSet alternatives = new BitSet();

    long sentAt;
    long heardAt;
    boolean recalling;
    private ArrayDeque<Ticket> tickets = new ArrayDeque<>();
    private int size;
    private long expectedNanos;
    private long bytes;

    Slot(int rank) {
        this.rank = rank;
    }

    static boolean canWaitOnARank(Ticket ticket) {
        Pace pace = ticket.order.pace();
        return !ticket.alone && pace.isKnown() && pace.expectedNanos() < LONGEST_AHEAD_NANOS;
    }

    /** In tasks. */
    int size() {
        return size;
    }

    /** How long the running task should take. */
    long expectedOfFirst() {
        return tickets.element().expectedNanos;
    }

    /** When the running task left the host. */
    long firstSentAt() {
        return tickets.element().sentAt;
    }

    /** A ticket for each task. */
    Collection<Ticket> singles() {
        if (tickets.size() < size) {
            ArrayDeque<Ticket> singles = new ArrayDeque<>(size);
            tickets.forEach(ticket -> ticket.splitInto(singles::add));
            tickets = singles;
        }
        return tickets;
    }

    /** Whether half of its room is free. Filling it sooner would only cost more frames. */
    boolean isRunningLow() {
        return expectedNanos - expectedOfFirst() < AHEAD_NANOS / 2;
    }

    /** How many of this ticket's tasks a busy rank should get ahead of time. */
    int roomFor(Ticket ticket) {
        long nanos = AHEAD_NANOS - (expectedNanos - expectedOfFirst());
        if (!canWaitOnARank(ticket) || !canWaitOnARank(tickets.element()) || nanos <= 0) {
            return 0;
        }
        long inTime = (nanos - 1) / ticket.order.pace().expectedNanos() + 1;
        int tasks = (int) Math.min(inTime, Math.min(ticket.tasks, MOST_TASKS - size));
        while (tasks > 0 && bytes + ticket.bytes(tasks) >= Packet.BATCH_BYTES) {
            tasks /= 2;
        }
        return tasks;
    }

    void add(Ticket ticket) {
        tickets.add(ticket);
        size += ticket.tasks;
        expectedNanos += ticket.tasks * ticket.expectedNanos;
        bytes += ticket.bytes(ticket.tasks);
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

    /** As {@link #expect}, with a ticket that no other task shares. */
    Ticket expectAlone(long id) {
        singles();
        return expect(id);
    }

    /** Removes the first task, and returns a ticket for it alone. */
    Ticket removeFirst() {
        Ticket first = tickets.element();
        forget(first);
        return first.tasks > 1 ? first.splitOff(1) : tickets.remove();
    }

    /** Removes the first task from the ticket that it shares with others. */
    void dropFirst() {
        forget(tickets.element());
        tickets.element().drop(1);
    }

    List<Ticket> remove(long[] ids) {
        long[] sorted = ids.clone();
        Arrays.sort(sorted);
        Predicate<Ticket> named = ticket -> Arrays.binarySearch(sorted, ticket.id) >= 0;
        List<Ticket> removed = singles().stream().filter(named).toList();
        tickets.removeIf(named);
        removed.forEach(this::forget);
        return removed;
    }

    private void forget(Ticket ticket) {
        size--;
        expectedNanos -= ticket.expectedNanos;
        bytes -= ticket.bytes();
    }
}
