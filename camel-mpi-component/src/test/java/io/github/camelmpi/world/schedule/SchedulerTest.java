package io.github.camelmpi.world.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.wire.Slice;
import io.github.camelmpi.wire.frame.RankRange;
import io.github.camelmpi.wire.payload.Payloads;
import io.github.camelmpi.world.TaskSpec;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** All times here are simulated. */
class SchedulerTest {

    private static final TaskSpec TASK = TaskSpec.of("task");

    @Example
    void aLostJobCostsOnlyItsOwnTasks() {
        SimulatedWorld world = new SimulatedWorld(2, 2);
        IntStream.range(0, 4).forEach(task -> world.add(10_000));
        world.run(5);

        world.lose(world.jobs.get(0), new JobEnd.Revoked(""));
        world.runToTheEnd();

        assertThat(IntStream.range(0, 4)
                        .mapToObj(task -> world.starts.get(task).stream()
                                .map(WorkerId::job)
                                .toList()))
                .containsExactly(List.of(1, 2), List.of(1, 2), List.of(2), List.of(2));
    }

    @Example
    void aJobThatJoinsTakesOverWhatWasPrefetchedElsewhere() {
        SimulatedWorld world = new SimulatedWorld(1, 5);
        List<SimulatedJob> late = List.copyOf(world.jobs.subList(1, 5));
        late.forEach(job -> world.lose(job, new JobEnd.Deliberate("")));
        IntStream.range(0, 6).forEach(task -> world.add(10_000));
        world.run(12);

        late.forEach(job -> world.join(job.ranks));
        world.runToTheEnd();

        assertThat(world.millis).isLessThan(30);
    }

    @Example
    void aDeadlyTaskTakesItsNeighboursDownOnlyOnce() {
        SimulatedWorld world = new SimulatedWorld(3);
        LongStream.of(5_000, 100_000, 100_000).forEach(world::add);
        world.deadly.add(0);

        world.runToTheEnd();

        assertThat(world.starts.get(0)).hasSize(3);
        assertThat(List.of(world.starts.get(1), world.starts.get(2))).allMatch(starts -> starts.size() == 2);
        assertThat(world.millis).as("nor do they wait for it").isEqualTo(105);
    }

    @Property
    void aTaskGetsItsLastTryOnAnotherMachineEvenIfThatIsBusy(@ForAll @IntRange(min = 1, max = 2) int size) {
        SimulatedWorld world = new SimulatedWorld(size, 2);
        IntStream.range(0, size).forEach(world.faultyRanks::add);
        world.add(1_000);
        world.add(TASK, new ReadyQueue(List.of(size)), 50_000);

        world.runToTheEnd();

        assertThat(world.starts.get(0)).map(worker -> worker.rank() / size).containsExactly(0, 0, 1);
        assertThat(world.completions.get(0).succeeded()).isTrue();
    }

    @Example
    void aSuccessorTakesOverEachRankAsItComesFree() {
        SimulatedWorld world = new SimulatedWorld(2);
        LongStream.of(2_000_000, 3_000_000, 2_000_000, 2_000_000).forEach(world::add);
        world.run(5);

        SimulatedJob successor = world.join(new RankRange(0, 2));
        world.runToTheEnd();

        assertThat(List.of(world.starts.get(2), world.starts.get(3)))
                .containsExactly(List.of(successor.id(0)), List.of(successor.id(1)));
        assertThat(world.millis).isEqualTo(5_000);
    }

    @Example
    void aTaskStartsOnlyWhereItsTimeIsLeftAndHoldsBackNoOther() {
        SimulatedWorld world = new SimulatedWorld(1);
        world.jobs
                .get(0)
                .workers
                .limitTime(Duration.ofMinutes(20).toNanos(), Duration.ofHours(1).toNanos());
        world.add(TASK.withTimeRequest(Duration.ofMinutes(30)), new ReadyQueue(List.of(0)), 100);
        world.add(100);

        world.run(5);
        assertThat(world.completions).containsOnlyKeys(1);

        SimulatedJob successor = world.join(new RankRange(0, 1));
        world.runToTheEnd();
        assertThat(world.starts.get(0)).containsExactly(successor.id(0));
    }

    @Example
    void aRevokedJobChargesNoTaskAndItsWorkOnAllRanksBeginsAgain() {
        SimulatedWorld world = new SimulatedWorld(1, 2);
        world.add(TASK.withRetries(0), world.queue, 100_000);
        world.addOnAllRanks(TASK, new ReadyQueue(world.queue.members()), 1, 100_000);

        for (int loss = 0; loss < 5; loss++) {
            world.run(10);
            List.copyOf(world.jobs).forEach(job -> world.restart(job, new JobEnd.Revoked("")));
        }
        world.runToTheEnd();

        assertThat(world.counters.completed()).isEqualTo(2);
    }

    @Example
    void aDrainingJobFinishesWhatItRunsAndGivesBackTheRest() {
        SimulatedWorld world = new SimulatedWorld(1);
        IntStream.range(0, 6).forEach(task -> world.add(10_000));
        world.run(12);
        world.drain(world.jobs.get(0));
        world.run(100);
        assertThat(world.completions).containsOnlyKeys(0, 1);
        assertThat(world.counters.busyWorkers()).isZero();
    }

    @Example
    void aGroupThatNoJobFitsHoldsBackNoOtherTask() {
        SimulatedWorld world = new SimulatedWorld(1, 2);
        world.add(TASK.withRanksPerTask(2), new ReadyQueue(List.of(0, 1)), 100);
        world.add(100);
        world.run(5);
        assertThat(world.completions).containsOnlyKeys(1);

        world.join(new RankRange(0, 2));
        world.runToTheEnd();
        assertThat(world.starts.get(0)).containsExactly(new WorkerId(3, 0), new WorkerId(3, 1));
    }

    @Property(seed = "8")
    void oneDeathOnAThousandRanksDoesNotSerialiseLongTasks(@ForAll boolean named) {
        SimulatedWorld world = new SimulatedWorld(1_000);
        IntStream.range(0, 1_000).forEach(task -> world.add(100_000));
        world.run(50);
        world.restart(world.jobs.get(0), named ? new JobEnd.RankDied(17, "") : new JobEnd.Unexplained(""));
        world.runToTheEnd();
        assertThat(world.counters.completed()).isEqualTo(1_000);
        assertThat(world.millis).isEqualTo(150);
    }

    @Example
    void shortTasksAreBatchedWithoutBeingAskedTo() {
        SimulatedWorld world = new SimulatedWorld(4);
        IntStream.range(0, 40_000).forEach(task -> world.add(2));
        world.runToTheEnd();
        assertThat(world.taskFrames).isLessThan(100);
        assertThat(world.millis).isLessThan(25);
    }

    @Example
    void aPausedQueueGetsFewMoreLargeResultsHoweverShortItsTasks() {
        SimulatedWorld world = new SimulatedWorld(2);
        Slice large = Slice.of(Payloads.encode(new byte[200_000]));
        world.answer = input -> large;
        ReadyQueue unread = new ReadyQueue(world.queue, () -> world.counters.completed() > 10);
        world.addBatch(TASK, unread, LongStream.generate(() -> 20).limit(1_000).toArray());
        world.run(100);
        assertThat(world.counters.completed() * large.length()).isBetween(2_000_000L, 30_000_000L);
    }

    @Example
    void aTaskThatFailsInABatchIsRetriedAlone() {
        SimulatedWorld world = new SimulatedWorld(2);
        world.addBatch(
                TASK.withFailureRetries(2),
                world.queue,
                LongStream.generate(() -> 2).limit(1_000).toArray());
        world.timingOut.add(500);
        world.runToTheEnd();
        for (int task = 0; task < 1_000; task++) {
            Completion completion = world.completions.get(task);
            int attempt = completion instanceof Completion.Answer answer
                    ? answer.attempt()
                    : ((Completion.Aborted) completion).attempt();
            assertThat(completion.succeeded()).isEqualTo(task != 500);
            assertThat(world.starts.get(task)).hasSize(task == 500 ? 3 : 1).hasSize(attempt);
        }
    }

    @Property
    void tasksBehindASlowOneAreRecalledEvenWhenNoRankIdles(@ForAll boolean batched) {
        SimulatedWorld world = new SimulatedWorld(2);
        add(world, batched, micros(10_000, task -> task == 50 ? 5_000_000 : 100));
        world.runToTheEnd();
        assertThat(IntStream.range(51, 200)
                        .mapToLong(world.finishedAt::get)
                        .max()
                        .orElseThrow())
                .isLessThan(300);
    }

    @Example
    void aLongBacklogStarvesNeitherAnotherQueueNorWorkOnAllRanks() {
        SimulatedWorld world = new SimulatedWorld(3);
        IntStream.range(0, 30_000).forEach(task -> world.add(100));
        world.run(20);
        world.add(TaskSpec.of("other"), new ReadyQueue(world.queue.members()), 100);
        world.addOnAllRanks(TaskSpec.of("all"), new ReadyQueue(world.queue.members()), 100);
        world.runToTheEnd();
        assertThat(world.finishedAt.get(30_000)).isLessThan(200);
        assertThat(world.finishedAt.get(30_001)).isLessThan(200);
    }

    @Property
    void tasksThatTurnSlowAfterTheyWerePrefetchedDoNotStarveAnotherQueue(@ForAll boolean batched) {
        SimulatedWorld world = new SimulatedWorld(2);
        add(world, batched, micros(40_000, task -> task < 1_000 ? 1 : 5_000));
        world.run(20);
        world.add(TaskSpec.of("other"), new ReadyQueue(world.queue.members()), 100);
        world.run(2_000);
        assertThat(world.finishedAt.keySet()).contains(40_000);
    }

    @Example
    void aStreamOfGroupWorkDoesNotStarveSingleTasks() {
        SimulatedWorld world = new SimulatedWorld(3);
        ReadyQueue everywhere = new ReadyQueue(world.queue.members());
        IntStream.range(0, 500).forEach(task -> world.addOnAllRanks(TASK, everywhere, 2_000));
        world.step();
        world.add(100);
        world.runToTheEnd();
        assertThat(world.finishedAt.get(500)).isLessThan(20);
    }

    static void add(SimulatedWorld world, boolean batched, long[] durations) {
        if (!batched) {
            LongStream.of(durations).forEach(world::add);
            return;
        }
        for (int from = 0; from < durations.length; from += 100) {
            world.addBatch(TASK, world.queue, Arrays.copyOfRange(durations, from, from + 100));
        }
    }

    private static long[] micros(int tasks, LongUnaryOperator ofTask) {
        return LongStream.range(0, tasks).map(ofTask).toArray();
    }
}
