package io.github.camelmpi.world.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.wire.frame.ResourceGrant;
import io.github.camelmpi.world.TaskSpec;
import java.util.ArrayDeque;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Cores and devices, on machines that each have two devices. All times here are simulated. */
class ResourcesTest {
    private static final TaskSpec ONE_CORE = TaskSpec.of("task").withCpusPerTask(1);

    @Property
    void asManyRunAtOnceAsTheCoresAndTheDevicesAllow(@ForAll("requests") List<Number> request) {
        SimulatedWorld world = new SimulatedWorld(6, 2);
        TaskSpec spec = ONE_CORE.withCpusPerTask(request.get(0).intValue())
                .withGpusPerTask(request.get(1).doubleValue());
        ScheduledTask first = world.add(spec, world.queue, 10_000);
        IntStream.range(0, 20).forEach(task -> world.add(spec, world.queue, 10_000));
        world.check = new SchedulerInvariants(world)::check;
        world.run(10);
        assertThat(world.completions).hasSize(request.get(2).intValue());
        assertThat(world.scheduler.capacity().of(first.definition, world.queue)).isEqualTo(request.get(2));
    }

    /** Cores, devices, and how many such tasks two machines of six ranks hold. */
    @Provide
    Arbitrary<List<Number>> requests() {
        return Arbitraries.of(
                List.of(4, 0, 2),
                List.of(3, 0, 4),
                List.of(1, 1, 4),
                List.of(1, 2, 2),
                List.of(1, 0.5, 8),
                List.of(2, 0.25, 6));
    }

    @Example
    void tasksThatWaitForDevicesLeaveTheCoresToOthers() {
        SimulatedWorld world = new SimulatedWorld(4);
        ReadyQueue onDevices = world.newQueue();
        IntStream.range(0, 10).forEach(task -> world.add(ONE_CORE.withGpusPerTask(1), onDevices, 1_000_000));
        world.step();
        IntStream.range(0, 2).forEach(task -> world.add(TaskSpec.of("other"), world.queue, 10_000));
        world.run(10);
        assertThat(world.completions).containsOnlyKeys(10, 11);
    }

    @Example
    void aTaskThatNeedsAllDevicesIsNotStarvedByOnesThatShareThem() {
        SimulatedWorld world = new SimulatedWorld(4);
        IntStream.range(0, 1_000)
                .forEach(task -> world.add(ONE_CORE.withGpusPerTask(0.5), world.queue, 7_000 + 1_000 * (task % 5)));
        world.run(20);
        world.add(ONE_CORE.withGpusPerTask(2), world.newQueue(), 1_000);
        world.run(40);
        assertThat(world.completions).containsKey(1_000);
    }

    @Example
    void anMpiProgramIsSentToOneOfItsRanks() {
        SimulatedWorld world = new SimulatedWorld(4);
        world.add(ONE_CORE.withMpiRanks(2).withCpusPerTask(2).withGpusPerTask(1), world.queue, 10_000);
        world.step();
        assertThat(world.jobs.get(0).queues).map(ArrayDeque::size).containsExactly(1, 0, 0, 0);
        assertThat(world.jobs
                        .get(0)
                        .queues
                        .get(0)
                        .element()
                        .descriptor()
                        .grant()
                        .slots())
                .containsExactly(
                        new ResourceGrant.Slot("node0", "node0", List.of(0, 1), List.of("0")),
                        new ResourceGrant.Slot("node0", "node0", List.of(2, 3), List.of("1")));
        assertThat(world.counters.busyWorkers()).isEqualTo(4);
    }
}
