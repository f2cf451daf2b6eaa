package io.github.camelmpi.world.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.world.TaskSpec;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * A world of 100 machines with 200 ranks and two devices each. It looks at all of them only once in 80 simulated milliseconds,
 * which is longer than any of these tests.
 */
class PartialRoundsTest {

    private static final TaskSpec TASK = TaskSpec.of("task");
    private static final TaskSpec ON_A_DEVICE = TASK.withCpusPerTask(1).withGpusPerTask(1);

    private final SimulatedWorld world = new SimulatedWorld(200, 100);

    private void add(int tasks, TaskSpec spec, ReadyQueue queue, long micros) {
        IntStream.range(0, tasks).forEach(task -> world.add(spec, queue, micros));
    }

    @Test
    void aDeviceThatComesFreeIsTakenAtOnce() {
        add(2_000, ON_A_DEVICE, world.queue, 5_000);
        world.run(25);
        assertThat(world.completions).hasSize(5 * 200);
    }

    @Test
    void otherWorkGetsTheCoresOfJobsThatWerePassedOver() {
        add(300, ON_A_DEVICE, world.queue, 1_000_000);
        world.run(3);
        add(1_000, TASK.withCpusPerTask(2), world.newQueue(), 1_000_000);
        world.step();
        assertThat(world.starts).hasSize(200 + 1_000);
    }

    @Test
    void aSmallerTaskBehindALargeOneGetsTheRoomThatThoseLeft() {
        TaskSpec large = TASK.withCpusPerTask(150);
        add(99, large, world.queue, 1_000_000);
        world.add(large, world.queue, 5_000);
        world.add(large, world.queue, 1_000_000);
        add(100, TASK.withCpusPerTask(50), world.queue, 1_000_000);
        world.run(3);
        assertThat(world.starts).hasSize(100);
        world.run(4);
        assertThat(world.starts).hasSize(201);
    }

    @Test
    void aGroupKeepsItsJobWhileShortTasksFlowThroughTheOthers() {
        add(20_000, TASK, world.queue, 4_000);
        world.run(2);
        add(200_000, TASK, world.queue, 4_000);
        world.add(TASK.withRanksPerTask(200).withPriority(1), world.newQueue(), 1_000);
        world.run(20);
        assertThat(world.completions).containsKey(220_000).hasSizeGreaterThan(4 * 19_800);
    }
}
