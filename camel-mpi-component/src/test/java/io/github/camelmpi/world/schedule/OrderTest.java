package io.github.camelmpi.world.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.api.DeadlineExceededException;
import io.github.camelmpi.world.TaskSpec;
import java.time.Duration;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** Priorities, deadlines, backfilling and pausing. All times here are simulated. */
class OrderTest {
    private static final TaskSpec TASK = TaskSpec.of("task");
    private static final TaskSpec OTHER = TaskSpec.of("other");

    @Property
    void urgentWorkOvertakesABacklogAndWhatWasSentAhead(@ForAll boolean batched) {
        SimulatedWorld world = new SimulatedWorld(2);
        SchedulerTest.add(
                world, batched, LongStream.generate(() -> 1_000).limit(1_000).toArray());
        world.run(10);
        ReadyQueue urgent = world.newQueue();
        IntStream.range(0, 100).forEach(task -> world.add(OTHER.withPriority(1), urgent, 1_000));
        world.runToTheEnd();
        assertThat(world.finishedAt.get(1_000)).isLessThan(15);
        assertThat(world.finishedAt.get(1_099)).isLessThan(70);
    }

    @Example
    void aLowPriorityWaitsForAllElse() {
        SimulatedWorld world = new SimulatedWorld(1);
        world.add(OTHER.withPriority(-1), world.newQueue(), 1_000);
        IntStream.range(0, 200).forEach(task -> world.add(1_000));
        world.runToTheEnd();
        assertThat(world.finishedAt.get(0)).isEqualTo(world.millis);
    }

    @Example
    void aDeadlineEndsATaskThatHasNotStartedAndSparesOneThatIsInTime() {
        SimulatedWorld world = new SimulatedWorld(1);
        world.add(TASK.withDeadline(Duration.ofMillis(150)), world.queue, 100_000);
        world.add(TASK.withDeadline(Duration.ofMillis(30)), world.queue, 1_000);
        world.runToTheEnd();
        assertThat(world.completions.get(0).succeeded()).isTrue();
        assertThat(((Completion.Aborted) world.completions.get(1)).error())
                .isInstanceOf(DeadlineExceededException.class)
                .hasMessageContaining("had not started");
        assertThat(world.finishedAt.get(1)).isEqualTo(30);
        assertThat(world.counters.failed()).isOne();
    }

    @Example
    void aShortTaskBackfillsBesideAWaitingGroup() {
        SimulatedWorld world = new SimulatedWorld(2);
        world.add(5_000_000);
        world.run(10);
        world.addOnAllRanks(TaskSpec.of("write"), world.newQueue(), 1_000);
        world.run(10);
        world.add(1_000);
        world.runToTheEnd();
        assertThat(world.finishedAt.get(2)).isEqualTo(21);
        assertThat(world.finishedAt.get(1)).isEqualTo(5_001);
    }

    @Property(seed = "9", tries = 30)
    void backfillingDelaysAGroupByOneTaskAtMost(@ForAll @IntRange(min = 1, max = 900) int millis) {
        SimulatedWorld world = new SimulatedWorld(3);
        world.add(1_000_000);
        world.run(10);
        world.addOnAllRanks(TaskSpec.of("write"), world.newQueue(), 1_000);
        world.step();
        IntStream.range(0, 5_000).forEach(task -> world.add(OTHER, world.queue, 1_000L * millis));
        world.run(1_000 + millis);
        assertThat(world.finishedAt).containsKeys(1, 2, 3);
    }

    @Example
    void aTaskThatIsKnownToBeLongDoesNotBackfill() {
        SimulatedWorld world = new SimulatedWorld(2);
        world.add(1_000_000);
        world.run(10);
        world.addOnAllRanks(TaskSpec.of("write"), world.newQueue(), 1_000);
        world.step();
        world.add(OTHER.withTimeRequest(Duration.ofMinutes(1)), world.newQueue(), 60_000_000);
        world.run(1_000);
        assertThat(world.finishedAt.get(1)).isEqualTo(1_001);
    }

    @Example
    void aPauseRecallsWhatWasSentAhead() {
        SimulatedWorld world = new SimulatedWorld(1);
        IntStream.range(0, 6).forEach(task -> world.add(10_000));
        world.run(12);
        world.scheduler.setPaused(true);
        world.run(100);
        assertThat(world.completions).containsOnlyKeys(0, 1);
        world.scheduler.setPaused(false);
        world.runToTheEnd();
        assertThat(world.counters.completed()).isEqualTo(6);
    }
}
