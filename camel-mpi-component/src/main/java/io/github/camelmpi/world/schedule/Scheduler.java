package io.github.camelmpi.world.schedule;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.wire.frame.Frame;
import io.github.camelmpi.wire.frame.Result;
import io.github.camelmpi.world.Outcome;
import io.github.camelmpi.world.TaskSpec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Follows every ticket from its queue to its one outcome, through results, recalls, cancellations and deaths. One
 * thread owns it, and tells it the time.
 */
public final class Scheduler {

    private final Outlet outlet;
    private final Suspicion suspicion = new Suspicion();
    private final Dispatcher dispatcher;
    private long unfinished;
    private long completed;
    private long failed;

    public Scheduler(int size, Outlet outlet) {
        this.outlet = outlet;
        dispatcher = new Dispatcher(size, outlet, suspicion);
    }

    public void add(Ticket ticket) {
        unfinished += ticket.tasks;
        dispatcher.add(ticket);
    }

    /** Sends what can be sent. Call it only while the ranks are running. */
    public void dispatch(long now) {
        dispatcher.dispatch(now);
    }

    /** Whether {@link #dispatch} should be called again within milliseconds, even if nothing happens. */
    public boolean needsWatching() {
        return dispatcher.mayRecallSoon();
    }

    public void onResults(int rank, List<Result> results, long now) {
        Slot slot = dispatcher.slot(rank);
        String host = outlet.host(rank);
        for (Result result : results) {
            Ticket ticket = slot.expect(result.id());
            ticket.order.pace().observe(result.durationNanos(), bytes(result));
            if (ticket.group != null) {
                onMemberResult(ticket, ticket.group, rank, result, now);
                continue;
            }
            Outcome outcome = Outcomes.of(ticket, ticket.index, rank, host, result);
            if (ticket.tasks > 1 && outcome instanceof Outcome.Success) {
                report(ticket, outcome, bytes(result));
                slot.dropFirst();
            } else {
                finishTry(slot.removeFirst(), outcome, bytes(result));
            }
        }
        dispatcher.reported(slot, true, now);
    }

    public void onReturned(int rank, long[] ids, long now) {
        Slot slot = dispatcher.slot(rank);
        slot.recalling = false;
        List<Ticket> returned = slot.remove(ids);
        for (int i = returned.size() - 1; i >= 0; i--) {
            Ticket ticket = returned.get(i);
            ticket.attempt--;
            if (ticket.cancelled) {
                fail(ticket, Outcomes.cancelled(ticket));
            } else {
                suspicion.paused(ticket);
                dispatcher.putBack(ticket);
            }
        }
        dispatcher.reported(slot, false, now);
    }

    /** Who listens to the progress of a task that a rank holds. */
    public Optional<TaskSpec.ProgressListener> progressListener(int rank, long id) {
        return dispatcher.slot(rank).singles().stream()
                .filter(ticket -> ticket.id == id)
                .findFirst()
                .flatMap(ticket -> ticket.order.spec().progressListener());
    }

    /** Notes a task that will not stop, and returns its name. Its try ends with the death that the caller brings about. */
    public String onStuck(int rank, long id) {
        Ticket ticket = dispatcher.slot(rank).expectAlone(id);
        ticket.rank = rank;
        ticket.stuck = true;
        return ticket.task();
    }

    /** Cancels a ticket of one task. */
    public void cancel(Ticket ticket) {
        if (ticket.state == Ticket.State.QUEUED) {
            ticket.cancelled = true;
            fail(ticket, Outcomes.cancelled(ticket));
        } else if (ticket.state == Ticket.State.SENT && !ticket.cancelled) {
            ticket.cancelled = true;
            for (int rank : ticket.group == null ? List.of(ticket.rank) : ticket.group.members) {
                outlet.send(rank, new Frame.Cancel(new long[] {ticket.id}));
            }
        }
    }

    /** Cancels every ticket of a lane. */
    public void cancel(Lane lane) {
        lane.drain().forEach(this::cancel);
        for (int rank : lane.members) {
            List<Ticket> held = dispatcher.slot(rank).singles().stream()
                    .filter(ticket -> ticket.lane == lane)
                    .toList();
            held.forEach(ticket -> ticket.cancelled = true);
            if (!held.isEmpty()) {
                outlet.send(
                        rank,
                        new Frame.Cancel(
                                held.stream().mapToLong(ticket -> ticket.id).toArray()));
            }
        }
    }

    /**
     * Takes back what the dead ranks held, to run again or to fail.
     *
     * @return whether tasks are to blame, so that the death does not count against the world
     */
    public boolean onDeath(Death death) {
        List<Ticket> lost = held(dispatcher.slots().stream());
        List<Ticket> suspects =
                death instanceof Death.OfRank named ? held(Stream.of(dispatcher.slot(named.rank()))) : lost;
        Suspicion.Finding finding = suspicion.weigh(death, suspects);
        dispatcher.reset();
        // Each is put at the front of its lane, so this order leaves the bisected first, and the oldest first of those.
        List<Ticket> backwards = new ArrayList<>(lost);
        backwards.sort(Comparator.comparing(suspicion::isBisected).thenComparing(ticket -> -ticket.id));
        for (Ticket ticket : backwards) {
            recover(ticket, death, ticket == finding.convicted());
        }
        return finding.tasksToBlame();
    }

    /** Fails every ticket, queued or sent. Results that still come for them must not be passed on. */
    public void failAll(MpiException error) {
        List<Ticket> sent = held(dispatcher.slots().stream());
        dispatcher.reset();
        for (Ticket ticket : sent) {
            leaveRanks(ticket);
            fail(ticket, error);
        }
        for (Lane lane : dispatcher.lanes()) {
            lane.drain().stream()
                    .filter(ticket -> ticket.state == Ticket.State.QUEUED)
                    .forEach(ticket -> fail(ticket, error));
        }
    }

    public long unfinished() {
        return unfinished;
    }

    /** Tasks that have not started: on the host, or behind another on a rank. */
    public long queued() {
        return dispatcher.queued()
                + dispatcher.slots().stream()
                        .mapToLong(slot -> Math.max(0, slot.size() - 1))
                        .sum();
    }

    public int busyRanks() {
        return dispatcher.busyRanks();
    }

    public long completed() {
        return completed;
    }

    public long failed() {
        return failed;
    }

    private void recover(Ticket ticket, Death death, boolean convicted) {
        leaveRanks(ticket);
        TaskSpec spec = ticket.order.spec();
        String host = outlet.host(ticket.rank);
        if (ticket.cancelled) {
            fail(ticket, Outcomes.cancelled(ticket));
        } else if (ticket.stuck) {
            ticket.stuck = false;
            finishTry(
                    ticket,
                    failure(ticket, ticket.order.call().timeoutNanos(), Outcomes.stuck(ticket, ticket.rank, host)),
                    0);
        } else if (spec.atMostOnce()) {
            fail(ticket, Outcomes.unknown(ticket, host, death));
        } else if (ticket.group != null && ticket.group.isEverywhere() && !spec.replay()) {
            fail(ticket, Outcomes.notReplayed(ticket, death));
        } else if (convicted) {
            fail(ticket, Outcomes.convicted(ticket, host, death));
        } else {
            dispatcher.putBack(ticket);
        }
    }

    /** Members stay reserved until the last has answered, so that they come free together. */
    private void onMemberResult(Ticket ticket, Group group, int rank, Result result, long now) {
        long index = group.isEverywhere() ? group.members.indexOf(rank) : ticket.index;
        Outcome outcome = Outcomes.of(ticket, index, rank, outlet.host(rank), result);
        group.answer(outcome, result.status() == Result.Status.RELEASED);
        group.resultBytes = Math.max(group.resultBytes, bytes(result));
        if (!mayRunAgain(ticket, group)) {
            ticket.receiver.memberSettled(outcome);
        }
        if (group.awaited.isEmpty()) {
            for (int member : group.members) {
                dispatcher.slot(member).removeFirst();
                dispatcher.reported(dispatcher.slot(member), true, now);
            }
            leaveRanks(ticket);
            finishTry(ticket, group.verdict(), group.resultBytes);
        }
    }

    private static boolean mayRunAgain(Ticket ticket, Group group) {
        TaskSpec spec = ticket.order.spec();
        return !group.isEverywhere() || spec.replay() || spec.failureRetries() > 0;
    }

    private static void leaveRanks(Ticket ticket) {
        if (ticket.group != null) {
            ticket.group.awaited.clear();
            ticket.lane.runningGroups--;
        }
    }

    private void finishTry(Ticket ticket, Outcome outcome, int resultBytes) {
        if (outcome instanceof Outcome.Failure
                && !ticket.cancelled
                && ticket.failures++ < ticket.order.spec().failureRetries()) {
            suspicion.paused(ticket);
            dispatcher.putBack(ticket);
            return;
        }
        if (ticket.group != null && mayRunAgain(ticket, ticket.group)) {
            ticket.group.answers.forEach(ticket.receiver::memberSettled);
        }
        settle(ticket, outcome, resultBytes);
    }

    private void fail(Ticket ticket, MpiException error) {
        settle(ticket, failure(ticket, 0, error), 0);
    }

    private Outcome failure(Ticket ticket, long durationNanos, MpiException error) {
        String host = ticket.rank < 0 ? "" : outlet.host(ticket.rank);
        return new Outcome.Failure(ticket.index, ticket.rank, host, Math.max(1, ticket.attempt), durationNanos, error);
    }

    private void settle(Ticket ticket, Outcome outcome, int resultBytes) {
        suspicion.cleared(ticket);
        if (ticket.state == Ticket.State.QUEUED) {
            dispatcher.dropped();
        }
        ticket.state = Ticket.State.DONE;
        report(ticket, outcome, resultBytes);
    }

    private void report(Ticket ticket, Outcome outcome, int resultBytes) {
        unfinished--;
        if (outcome instanceof Outcome.Success) {
            completed++;
        } else if (!ticket.cancelled) {
            failed++;
        }
        ticket.receiver.settled(ticket, outcome, resultBytes);
    }

    private static List<Ticket> held(Stream<Slot> slots) {
        return slots.flatMap(slot -> slot.singles().stream()).distinct().toList();
    }

    private static int bytes(Result result) {
        return result.value().length() + result.headers().length();
    }
}
