package io.github.camelmpi.world.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.wire.ByteWriter;
import io.github.camelmpi.wire.Slice;
import io.github.camelmpi.wire.frame.Assignment;
import io.github.camelmpi.wire.frame.Frame;
import io.github.camelmpi.wire.frame.Packet;
import io.github.camelmpi.wire.frame.RankRange;
import io.github.camelmpi.wire.frame.Result;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The ranks of one job, on the simulation's clock. Their frames reach the scheduler in order, in the next step. */
final class SimulatedJob implements JobLink {

    final int number;
    final RankRange ranks;
    final Quarantine quarantine;
    JobWorkers workers;

    /** By place in the job, as are the ranks that its methods take. */
    final List<ArrayDeque<Assignment>> queues = new ArrayList<>();

    boolean draining;
    boolean ended;

    private final SimulatedWorld world;
    private final long[] workedMicros;
    private final boolean[] started;
    private final List<Runnable> replies = new ArrayList<>();

    SimulatedJob(SimulatedWorld world, int number, RankRange ranks, Quarantine quarantine) {
        int size = ranks.size();
        this.ranks = ranks;
        this.quarantine = quarantine;
        this.world = world;
        this.number = number;
        IntStream.range(0, size).forEach(rank -> queues.add(new ArrayDeque<>()));
        workedMicros = new long[size];
        started = new boolean[size];
    }

    @Override
    public void send(int inWorld, Frame frame) {
        int rank = inWorld - ranks.first();
        assertThat(ended).as("a frame for a job that has left").isFalse();
        if (frame instanceof Frame.Tasks tasks) {
            assertThat(draining).as("tasks for a draining job").isFalse();
            world.taskFrames++;
            List<Assignment> singles = new ArrayList<>();
            tasks.assignments().forEach(assignment -> assignment.splitInto(singles));
            singles.forEach(world::sent);
            queues.get(rank).addAll(singles);
        } else if (frame instanceof Frame.Cancel cancel) {
            giveBack(rank, task -> Arrays.stream(cancel.ids()).anyMatch(id -> id == task.id()));
        } else {
            giveBack(rank, task -> true);
        }
    }

    void deliverReplies() {
        List<Runnable> due = List.copyOf(replies);
        replies.clear();
        due.forEach(Runnable::run);
    }

    /** Works for a millisecond; false if the rank dies, and the results of that millisecond with it. */
    boolean work(int rank) {
        ArrayDeque<Assignment> queue = queues.get(rank);
        List<Result> results = new ArrayList<>();
        for (long left = 1_000; left > 0 && !queue.isEmpty(); ) {
            Assignment assignment = queue.element();
            int task = SimulatedWorld.taskOf(assignment.input());
            long micros = world.micros.get(task);
            if (!started[rank]) {
                started[rank] = true;
                workedMicros[rank] = 0;
                world.starts.computeIfAbsent(task, key -> new ArrayList<>()).add(id(rank));
            }
            long spent = Math.min(left, micros - workedMicros[rank]);
            left -= spent;
            workedMicros[rank] += spent;
            if (workedMicros[rank] == micros) {
                if (world.deadly.contains(task) || world.faultyRanks.contains(ranks.first() + rank)) {
                    return false;
                }
                Result.Status status =
                        world.timingOut.contains(task) ? Result.Status.TIMED_OUT : Result.Status.RETURNED;
                results.add(new Result(
                        assignment.id(), status, 1_000 * micros, world.answer.apply(assignment.input()), Slice.EMPTY));
                queue.remove();
                started[rank] = false;
            }
        }
        if (!results.isEmpty()) {
            world.scheduler.onResults(id(rank), asTheHostReads(results), world.now());
        }
        return true;
    }

    /** The id of the task that the rank is running. */
    OptionalLong running(int rank) {
        return started[rank] ? OptionalLong.of(queues.get(rank).element().id()) : OptionalLong.empty();
    }

    private void giveBack(int rank, Predicate<Assignment> which) {
        List<Assignment> back = queues.get(rank).stream()
                .skip(started[rank] ? 1 : 0)
                .filter(which.and(task -> task.descriptor().members().isEmpty()))
                .toList();
        queues.get(rank).removeAll(new HashSet<>(back));
        long[] ids = back.stream().mapToLong(Assignment::id).toArray();
        replies.add(() -> world.scheduler.onReturned(id(rank), ids, world.now()));
    }

    WorkerId id(int rank) {
        return new WorkerId(number, ranks.first() + rank);
    }

    private static List<Result> asTheHostReads(List<Result> results) {
        ByteWriter bytes = new ByteWriter(64, Integer.MAX_VALUE);
        Packet.of(0, 0, new Frame.Results(results))
                .body()
                .forEach(part -> bytes.put(part.bytes(), part.offset(), part.length()));
        return ((Frame.Results) new Packet(0, 0, List.of(bytes.slice())).frame()).results();
    }
}
