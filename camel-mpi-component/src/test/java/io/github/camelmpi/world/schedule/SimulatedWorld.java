package io.github.camelmpi.world.schedule;

import io.github.camelmpi.wire.Slice;
import io.github.camelmpi.wire.frame.Assignment;
import io.github.camelmpi.wire.frame.Frame;
import io.github.camelmpi.wire.frame.InputBatch;
import io.github.camelmpi.wire.frame.Result;
import io.github.camelmpi.wire.frame.TaskDescriptor;
import io.github.camelmpi.wire.payload.Payloads;
import io.github.camelmpi.world.Outcome;
import io.github.camelmpi.world.TaskSpec;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A scheduler and make-believe ranks on a clock of milliseconds. A task's input is its number, which it returns. */
final class SimulatedWorld implements Outlet {

    private static final long MILLISECOND = 1_000_000;

    final Scheduler scheduler;
    final Lane lane;
    final Map<Integer, List<Outcome>> outcomes = new HashMap<>();
    final Map<Integer, Long> settledAt = new HashMap<>();
    /** For each task, the rank of every start. */
    final Map<Integer, List<Integer>> starts = new HashMap<>();

    final Set<Integer> deadly = new HashSet<>();
    final Set<Integer> timingOut = new HashSet<>();
    final List<Boolean> blames = new ArrayList<>();
    /** What a task returns, given its input. */
    UnaryOperator<Slice> answer = input -> input;

    boolean launcherNamesRanks = true;
    int taskFrames;
    long millis;

    private final List<ArrayDeque<Assignment>> queues = new ArrayList<>();
    private final long[] workedMicros;
    private final boolean[] started;
    private final List<Runnable> replies = new ArrayList<>();
    private final List<Long> micros = new ArrayList<>();
    private final Map<String, Pace> paces = new HashMap<>();

    SimulatedWorld(int size) {
        scheduler = new Scheduler(size, this);
        lane = new Lane(IntStream.range(0, size).boxed().toList());
        lane.members().forEach(rank -> queues.add(new ArrayDeque<>()));
        workedMicros = new long[size];
        started = new boolean[size];
    }

    Ticket add(long durationMicros) {
        return add(TaskSpec.of("task"), lane, durationMicros);
    }

    Ticket add(TaskSpec spec, Lane to, long durationMicros) {
        int number = micros.size();
        return queue(Ticket.anywhere(order(spec), to, number, receiver(number), input(number)), durationMicros);
    }

    /** Tasks that share a ticket. */
    Ticket addBundle(TaskSpec spec, Lane to, long... durationsMicros) {
        int first = micros.size();
        InputBatch inputs = new InputBatch();
        for (long duration : durationsMicros) {
            inputs.add(input(micros.size()));
            micros.add(duration);
        }
        Receiver byIndex =
                (ticket, outcome, bytes) -> receiver((int) outcome.index()).settled(ticket, outcome, bytes);
        Ticket ticket = Ticket.bundled(order(spec), to, first, byIndex, inputs);
        scheduler.add(ticket);
        return ticket;
    }

    Ticket addEverywhere(TaskSpec spec, Lane to, long durationMicros) {
        int number = micros.size();
        List<Slice> inputs = Collections.nCopies(to.members().size(), input(number));
        return queue(Ticket.everywhere(order(spec), to, receiver(number), inputs), durationMicros);
    }

    int tasks() {
        return micros.size();
    }

    void runToTheEnd() {
        for (long limit = millis + 1_000_000; scheduler.unfinished() > 0; step()) {
            if (millis > limit) {
                throw new AssertionError(scheduler.unfinished() + " tasks never end");
            }
        }
    }

    void step() {
        scheduler.dispatch(millis * MILLISECOND);
        List.copyOf(replies).forEach(Runnable::run);
        replies.clear();
        millis++;
        for (int rank = 0; rank < queues.size(); rank++) {
            if (!work(rank)) {
                kill(launcherNamesRanks ? new Death.OfRank(rank, "it died") : new Death.Unexplained("they died"));
                return;
            }
        }
    }

    void kill(Death death) {
        queues.forEach(ArrayDeque::clear);
        replies.clear();
        Arrays.fill(started, false);
        blames.add(scheduler.onDeath(death));
    }

    @Override
    public void send(int rank, Frame frame) {
        if (frame instanceof Frame.Tasks tasks) {
            taskFrames++;
            List<Assignment> singles = new ArrayList<>();
            tasks.assignments().forEach(assignment -> assignment.splitInto(singles));
            queues.get(rank).addAll(singles);
        } else if (frame instanceof Frame.Cancel cancel) {
            giveBack(rank, task -> Arrays.stream(cancel.ids()).anyMatch(id -> id == task.id()));
        } else {
            giveBack(rank, task -> true);
        }
    }

    @Override
    public String host(int rank) {
        return "node";
    }

    private void giveBack(int rank, Predicate<Assignment> which) {
        List<Assignment> back = queues.get(rank).stream()
                .skip(started[rank] ? 1 : 0)
                .filter(which.and(task -> task.descriptor().members().isEmpty()))
                .toList();
        queues.get(rank).removeAll(new HashSet<>(back));
        long[] ids = back.stream().mapToLong(Assignment::id).toArray();
        replies.add(() -> scheduler.onReturned(rank, ids, millis * MILLISECOND));
    }

    /** Works for a millisecond; false if the rank dies, and the results of that millisecond with it. */
    private boolean work(int rank) {
        ArrayDeque<Assignment> queue = queues.get(rank);
        List<Result> results = new ArrayList<>();
        for (long left = 1_000; left > 0 && !queue.isEmpty(); ) {
            Assignment task = queue.element();
            int number = (Integer) Payloads.decode(task.input());
            if (!started[rank]) {
                started[rank] = true;
                workedMicros[rank] = 0;
                starts.computeIfAbsent(number, key -> new ArrayList<>()).add(rank);
            }
            long spent = Math.min(left, micros.get(number) - workedMicros[rank]);
            left -= spent;
            workedMicros[rank] += spent;
            if (workedMicros[rank] == micros.get(number)) {
                if (deadly.contains(number)) {
                    return false;
                }
                Result.Status status = timingOut.contains(number) ? Result.Status.TIMED_OUT : Result.Status.RETURNED;
                results.add(new Result(
                        task.id(), status, 1_000 * micros.get(number), answer.apply(task.input()), Slice.EMPTY));
                queue.remove();
                started[rank] = false;
            }
        }
        if (!results.isEmpty()) {
            scheduler.onResults(rank, results, millis * MILLISECOND);
        }
        return true;
    }

    private Ticket queue(Ticket ticket, long durationMicros) {
        micros.add(durationMicros);
        scheduler.add(ticket);
        return ticket;
    }

    private Receiver receiver(int number) {
        return (ticket, outcome, bytes) -> {
            outcomes.computeIfAbsent(number, key -> new ArrayList<>()).add(outcome);
            settledAt.put(number, millis);
        };
    }

    private Order order(TaskSpec spec) {
        TaskDescriptor call = new TaskDescriptor(spec.name(), 0, Slice.EMPTY, Map.of(), null, List.of());
        return new Order(spec, call, spec.retries().orElse(2), paces.computeIfAbsent(spec.name(), name -> new Pace()));
    }

    private static Slice input(int number) {
        return Slice.of(Payloads.encode(number));
    }
}
