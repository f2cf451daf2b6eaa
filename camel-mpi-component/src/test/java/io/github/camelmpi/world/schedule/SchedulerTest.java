package io.github.camelmpi.world.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.api.RankLostException;
import io.github.camelmpi.wire.Slice;
import io.github.camelmpi.wire.payload.Payloads;
import io.github.camelmpi.world.Outcome;
import io.github.camelmpi.world.TaskSpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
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

    @Property(seed = "6", tries = 300)
    void everyTicketEndsExactlyOnceWhateverHappens(@ForAll long seed, @ForAll @IntRange(min = 2, max = 6) int size) {
        Random random = new Random(seed);
        SimulatedWorld world = new SimulatedWorld(size);
        Lane some = new Lane(List.of(size - 1, 0));
        Lane pairs = new Lane(world.lane.members());
        Lane everywhere = new Lane(world.lane.members());
        List<Ticket> tickets = new ArrayList<>();
        Set<Ticket> bundled = new HashSet<>();
        for (int round = 0; round < 200; round++) {
            long micros = 1 + (long) Math.pow(10, 4.5 * random.nextDouble());
            switch (random.nextInt(16)) {
                case 0 -> tickets.add(world.addEverywhere(TASK.withReplay(random.nextBoolean()), everywhere, micros));
                case 1 -> tickets.add(world.add(TASK.withRanksPerTask(2), pairs, micros));
                case 2 -> tickets.add(world.add(TASK.withAtMostOnce(true), some, micros));
                case 3 ->
                    tickets.stream()
                            .skip(random.nextInt(1 + tickets.size()))
                            .limit(1)
                            .filter(ticket -> !bundled.contains(ticket))
                            .forEach(world.scheduler::cancel);
                case 4 ->
                    world.kill(
                            random.nextBoolean()
                                    ? new Death.OfRank(random.nextInt(size), "")
                                    : new Death.Unexplained(""));
                case 5 -> world.scheduler.cancel(some);
                case 6, 7, 8, 9 -> tickets.add(world.add(TASK, random.nextBoolean() ? some : world.lane, micros));
                case 10 -> {
                    long[] durations = durations(random, 1 + random.nextInt(40));
                    Ticket ticket = world.addBundle(TASK, random.nextBoolean() ? some : world.lane, durations);
                    bundled.add(ticket);
                    tickets.addAll(Collections.nCopies(durations.length, ticket));
                }
                default -> world.step();
            }
        }
        world.runToTheEnd();
        for (int task = 0; task < world.tasks(); task++) {
            Ticket ticket = tickets.get(task);
            assertThat(world.outcomes.get(task)).hasSize(1);
            if (world.outcomes.get(task).get(0) instanceof Outcome.Success success) {
                assertThat(success.value()).isEqualTo(task);
            }
            List<Integer> starts = world.starts.getOrDefault(task, List.of());
            assertThat(ticket.lane.members()).containsAll(starts);
            assertThat(starts.size() <= 1 || !ticket.order.spec().atMostOnce()).isTrue();
        }
        assertThat(world.scheduler.queued()).isZero();
        assertThat(world.scheduler.busyRanks()).isZero();
    }

    @Property(seed = "7", tries = 200)
    void onlyTheTasksThatKillTheirRanksFail(
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 16) int size,
            @ForAll boolean launcherNamesRanks,
            @ForAll boolean bundled) {
        Random random = new Random(seed);
        SimulatedWorld world = new SimulatedWorld(size);
        world.launcherNamesRanks = launcherNamesRanks;
        add(world, bundled, durations(random, 200));
        random.ints(3, 0, 200).forEach(world.deadly::add);
        world.runToTheEnd();
        Set<Integer> lost = new HashSet<>();
        world.outcomes.forEach((task, outcomes) -> {
            if (outcomes.get(0) instanceof Outcome.Failure failure && failure.error() instanceof RankLostException) {
                lost.add(task);
            }
        });
        assertThat(lost).isEqualTo(world.deadly);
        assertThat(world.scheduler.completed()).isEqualTo(200 - lost.size());
        if (launcherNamesRanks) {
            assertThat(world.blames).containsOnly(true).hasSizeLessThanOrEqualTo(3 * lost.size());
        }
    }

    @Property(seed = "8")
    void oneDeathOnAThousandRanksDoesNotSerialiseLongTasks(@ForAll boolean named) {
        SimulatedWorld world = new SimulatedWorld(1_000);
        IntStream.range(0, 1_000).forEach(task -> world.add(100_000));
        IntStream.range(0, 50).forEach(millisecond -> world.step());
        world.kill(named ? new Death.OfRank(17, "") : new Death.Unexplained(""));
        world.runToTheEnd();
        assertThat(world.scheduler.completed()).isEqualTo(1_000);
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
    void aPausedLaneGetsFewMoreLargeResultsHoweverShortItsTasks() {
        SimulatedWorld world = new SimulatedWorld(2);
        Slice large = Slice.of(Payloads.encode(new byte[200_000]));
        world.answer = input -> large;
        Lane unread = new Lane(world.lane.members(), () -> world.scheduler.completed() > 10);
        world.addBundle(TASK, unread, LongStream.generate(() -> 20).limit(1_000).toArray());
        IntStream.range(0, 100).forEach(millisecond -> world.step());
        assertThat(world.scheduler.completed() * large.length()).isBetween(2_000_000L, 30_000_000L);
    }

    @Example
    void aTaskThatFailsInABundleIsRetriedAlone() {
        SimulatedWorld world = new SimulatedWorld(2);
        world.addBundle(
                TASK.withFailureRetries(2),
                world.lane,
                LongStream.generate(() -> 2).limit(1_000).toArray());
        world.timingOut.add(500);
        world.runToTheEnd();
        for (int task = 0; task < 1_000; task++) {
            Outcome outcome = world.outcomes.get(task).get(0);
            assertThat(outcome).isInstanceOf(task == 500 ? Outcome.Failure.class : Outcome.Success.class);
            assertThat(world.starts.get(task)).hasSize(task == 500 ? 3 : 1).hasSize(outcome.attempt());
        }
    }

    @Property
    void tasksBehindASlowOneAreRecalledEvenWhenNoRankIdles(@ForAll boolean bundled) {
        SimulatedWorld world = new SimulatedWorld(2);
        add(world, bundled, micros(10_000, task -> task == 50 ? 5_000_000 : 100));
        world.runToTheEnd();
        assertThat(IntStream.range(51, 200)
                        .mapToLong(world.settledAt::get)
                        .max()
                        .orElseThrow())
                .isLessThan(300);
    }

    @Example
    void aLongBacklogStarvesNeitherAnotherLaneNorWorkOnAllRanks() {
        SimulatedWorld world = new SimulatedWorld(3);
        IntStream.range(0, 30_000).forEach(task -> world.add(100));
        IntStream.range(0, 20).forEach(millisecond -> world.step());
        world.add(TaskSpec.of("other"), new Lane(world.lane.members()), 100);
        world.addEverywhere(TaskSpec.of("all"), new Lane(world.lane.members()), 100);
        world.runToTheEnd();
        assertThat(world.settledAt.get(30_000)).isLessThan(200);
        assertThat(world.settledAt.get(30_001)).isLessThan(200);
    }

    @Property
    void tasksThatTurnSlowAfterTheyWereSentAheadDoNotStarveAnotherLane(@ForAll boolean bundled) {
        SimulatedWorld world = new SimulatedWorld(2);
        add(world, bundled, micros(40_000, task -> task < 1_000 ? 1 : 5_000));
        IntStream.range(0, 20).forEach(millisecond -> world.step());
        world.add(TaskSpec.of("other"), new Lane(world.lane.members()), 100);
        IntStream.range(0, 2_000).forEach(millisecond -> world.step());
        assertThat(world.settledAt.keySet()).contains(40_000);
    }

    @Example
    void aStreamOfGroupWorkDoesNotStarveSingleTasks() {
        SimulatedWorld world = new SimulatedWorld(3);
        Lane everywhere = new Lane(world.lane.members());
        IntStream.range(0, 500).forEach(task -> world.addEverywhere(TASK, everywhere, 2_000));
        world.step();
        world.add(100);
        world.runToTheEnd();
        assertThat(world.settledAt.get(500)).isLessThan(20);
    }

    private static long[] durations(Random random, int count) {
        return random.doubles(count)
                .mapToLong(share -> 1 + (long) Math.pow(10, 4.5 * share))
                .toArray();
    }

    private static void add(SimulatedWorld world, boolean bundled, long[] durations) {
        if (!bundled) {
            LongStream.of(durations).forEach(world::add);
            return;
        }
        for (int from = 0; from < durations.length; from += 100) {
            world.addBundle(TASK, world.lane, Arrays.copyOfRange(durations, from, from + 100));
        }
    }

    private static long[] micros(int tasks, LongUnaryOperator ofTask) {
        return LongStream.range(0, tasks).map(ofTask).toArray();
    }
}
