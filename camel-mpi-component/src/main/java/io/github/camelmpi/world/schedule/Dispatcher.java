package io.github.camelmpi.world.schedule;

import io.github.camelmpi.wire.Slice;
import io.github.camelmpi.wire.frame.Assignment;
import io.github.camelmpi.wire.frame.Frame;
import io.github.camelmpi.wire.frame.TaskDescriptor;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Decides which ticket goes to which rank.
 *
 * <p>An idle rank always gets the next ticket. A busy rank gets short tickets ahead of time, in one frame each time it
 * reports, which is all the batching there is. What waits behind a slow task is recalled. Lanes take turns, and a lane
 * that cannot be served yet reserves its ranks against those behind it, so none starves. A group starts only when all
 * its ranks are idle, which gives every rank the same order of group work.
 */
final class Dispatcher {

    /** How long tickets may wait on a busy rank while another is idle. */
    private static final long RECALL_NANOS = 4_000_000;

    /** How long they may wait on a rank that reports nothing, beyond what was expected. */
    private static final long OVERDUE_NANOS = 100_000_000;

    /** How long they may wait on a rank that reports, but whose tasks have turned out far slower than expected. */
    private static final long MISJUDGED_NANOS = 1_000_000_000;

    private final Slot[] slots;
    private final Outlet outlet;
    private final Suspicion suspicion;
    private final List<Lane> lanes = new ArrayList<>();
    private final BitSet idle = new BitSet();
    /** Busy ranks that have reported since they were last given tickets ahead. */
    private final BitSet hungry = new BitSet();
    /** Ranks with tickets waiting. */
    private final BitSet crowded = new BitSet();

    private final BitSet reserved = new BitSet();
    private final BitSet wantedByGroups = new BitSet();
    private final BitSet chosen = new BitSet();
    private long lastId;
    private int queued;

    Dispatcher(int size, Outlet outlet, Suspicion suspicion) {
        this.outlet = outlet;
        this.suspicion = suspicion;
        slots = new Slot[size];
        reset();
    }

    /** Forgets what the ranks held. */
    void reset() {
        for (int rank = 0; rank < slots.length; rank++) {
            slots[rank] = new Slot(rank);
        }
        idle.set(0, slots.length);
        hungry.clear();
        crowded.clear();
    }

    Slot slot(int rank) {
        return slots[rank];
    }

    List<Slot> slots() {
        return List.of(slots);
    }

    List<Lane> lanes() {
        return List.copyOf(lanes);
    }

    /** How many tasks wait on the host. */
    int queued() {
        return queued;
    }

    int busyRanks() {
        return slots.length - idle.cardinality();
    }

    /** Whether a recall may fall due within milliseconds. */
    boolean mayRecallSoon() {
        return !crowded.isEmpty() && !(idle.isEmpty() && wantedByGroups.isEmpty());
    }

    void add(Ticket ticket) {
        ticket.lane.add(ticket);
        enlist(ticket);
    }

    void putBack(Ticket ticket) {
        ticket.lane.putBack(ticket);
        enlist(ticket);
    }

    /** A queued ticket was settled; its lane drops it later. */
    void dropped() {
        queued--;
    }

    /** Tickets have left the slot; {@code finished} if that is because they ran. */
    void reported(Slot slot, boolean finished, long now) {
        idle.set(slot.rank, slot.size() == 0);
        crowded.set(slot.rank, slot.size() > 1);
        hungry.set(slot.rank, finished);
        if (finished) {
            slot.heardAt = now;
        }
    }

    void dispatch(long now) {
        reserved.clear();
        wantedByGroups.clear();
        for (int i = 0, left = lanes.size(); left > 0; left--) {
            Lane lane = lanes.get(i);
            serve(lane, now);
            if (lane.size() == 0) {
                lane.listed = false;
                lanes.remove(i);
            } else if (lane.servedNanos >= Slot.AHEAD_NANOS) {
                lane.servedNanos = 0;
                lanes.add(lanes.remove(i));
            } else {
                i++;
            }
        }
        recall(now);
    }

    private void enlist(Ticket ticket) {
        ticket.state = Ticket.State.QUEUED;
        queued += ticket.tasks;
        if (!ticket.lane.listed) {
            ticket.lane.listed = true;
            lanes.add(ticket.lane);
        }
    }

    private void serve(Lane lane, long now) {
        Ticket next = lane.peek();
        while (next != null && suspicion.allowsStartOf(next) && startOnIdleRanks(next, now)) {
            next = lane.peek();
        }
        if (next != null && suspicion.allowsStartOf(next) && Slot.canWaitOnARank(next)) {
            sendAhead(lane, now);
            next = lane.peek();
        }
        // A lane whose own groups are running gets whole groups back from them, so it leaves spare ranks to others.
        if (next != null && suspicion.allowsStartOf(next) && lane.runningGroups == 0) {
            if (next.group != null) {
                choose(lane.ranks, lane);
                wantedByGroups.or(chosen);
            }
            reserved.or(lane.ranks);
        }
    }

    private boolean startOnIdleRanks(Ticket ticket, long now) {
        choose(idle, ticket.lane);
        Group group = ticket.group;
        if (group == null) {
            if (chosen.isEmpty()) {
                return false;
            }
            Slot slot = slots[chosen.nextSetBit(0)];
            Ticket taken = take(ticket.lane, 1, now);
            occupy(slot, taken, taken.assignment(), now);
            taken.rank = slot.rank;
            hungry.set(slot.rank);
            return true;
        }
        if (chosen.cardinality() < group.width) {
            return false;
        }
        take(ticket.lane, 1, now);
        group.begin(ticket.lane.members.stream()
                .filter(chosen::get)
                .limit(group.width)
                .toList());
        ticket.rank = group.members.get(0);
        ticket.lane.runningGroups++;
        ticket.lane.servedNanos += Slot.AHEAD_NANOS;
        TaskDescriptor call = ticket.order.call().withMembers(group.members);
        for (int place = 0; place < group.width; place++) {
            Slice input = group.inputs == null ? ticket.input : group.inputs.get(place);
            occupy(
                    slots[group.members.get(place)],
                    ticket,
                    new Assignment(ticket.id, ticket.attempt, call, input),
                    now);
        }
        return true;
    }

    private void occupy(Slot slot, Ticket ticket, Assignment assignment, long now) {
        slot.add(ticket);
        slot.alternatives.clear();
        slot.heardAt = now;
        idle.clear(slot.rank);
        outlet.send(slot.rank, new Frame.Tasks(List.of(assignment)));
    }

    private void sendAhead(Lane lane, long now) {
        choose(hungry, lane);
        chosen.andNot(idle);
        int takers = chosen.cardinality();
        for (int rank = chosen.nextSetBit(0); rank >= 0; rank = chosen.nextSetBit(rank + 1), takers--) {
            Slot slot = slots[rank];
            int share = slot.isRunningLow() ? (lane.size() + takers - 1) / takers : 0;
            List<Assignment> batch = new ArrayList<>();
            for (Ticket next = lane.peek(); next != null && share > 0; next = lane.peek()) {
                int tasks = Math.min(slot.roomFor(next), share);
                if (slot.recalling || tasks == 0 || !suspicion.allowsStartOf(next)) {
                    break;
                }
                Ticket taken = take(lane, tasks, now);
                taken.rank = rank;
                slot.add(taken);
                batch.add(taken.assignment());
                share -= tasks;
            }
            if (!batch.isEmpty()) {
                slot.sentAt = now;
                slot.alternatives.or(lane.ranks);
                crowded.set(rank);
                hungry.clear(rank);
                outlet.send(rank, new Frame.Tasks(batch));
            }
        }
    }

    private Ticket take(Lane lane, int tasks, long now) {
        Ticket ticket = lane.remove(tasks);
        ticket.state = Ticket.State.SENT;
        ticket.id = lastId + 1;
        lastId += tasks;
        ticket.attempt++;
        ticket.sentAt = now;
        ticket.expectedNanos = ticket.order.pace().expectedNanos();
        lane.servedNanos += tasks * ticket.expectedNanos;
        queued -= tasks;
        suspicion.started(ticket);
        return ticket;
    }

    private void choose(BitSet candidates, Lane lane) {
        chosen.clear();
        chosen.or(candidates);
        chosen.and(lane.ranks);
        chosen.andNot(reserved);
    }

    private void recall(long now) {
        if (crowded.isEmpty()) {
            return;
        }
        chosen.clear();
        chosen.or(idle);
        chosen.andNot(reserved);
        for (int rank = crowded.nextSetBit(0); rank >= 0; rank = crowded.nextSetBit(rank + 1)) {
            Slot slot = slots[rank];
            long expected = slot.expectedOfFirst();
            boolean overdue = now - slot.heardAt > OVERDUE_NANOS + 2 * expected;
            boolean misjudged = now - slot.firstSentAt() > MISJUDGED_NANOS + 2 * expected;
            boolean stale = now - slot.sentAt > RECALL_NANOS || expected > RECALL_NANOS;
            boolean betterElsewhere = stale && (wantedByGroups.get(rank) || slot.alternatives.intersects(chosen));
            if (!slot.recalling && (overdue || misjudged || betterElsewhere)) {
                slot.recalling = true;
                crowded.clear(rank);
                outlet.send(rank, new Frame.Recall());
            }
        }
    }
}
