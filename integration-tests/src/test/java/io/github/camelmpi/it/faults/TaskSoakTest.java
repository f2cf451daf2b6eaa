package io.github.camelmpi.it.faults;

import static io.github.camelmpi.it.contract.WorldContract.until;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.world.Outcome;
import io.github.camelmpi.world.Scatter;
import io.github.camelmpi.world.TaskSpec;
import io.github.camelmpi.world.World;
import io.github.camelmpi.world.WorldConfiguration;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Tag("full")
class TaskSoakTest {

    private static final int TASKS = 1_000_000;
    private static final int KILLS = 50;
    private static final int STRETCH = TASKS / (KILLS + 1);

    /** Slow enough that the ranks always hold unfinished tasks when they are killed. */
    static final class Mix implements Task<Integer, Long> {
        static long of(int input) {
            return new Random(input).nextLong();
        }

        @Override
        public Long run(Integer input, TaskContext context) {
            for (long end = System.nanoTime() + 50_000; System.nanoTime() < end; ) {
                Thread.onSpinWait();
            }
            return of(input);
        }
    }

    private static long liveHeap() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    @Test
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void aMillionTasksSurviveFiftyKillsAndEachIsDeliveredOnce() throws IOException {
        Random random = new Random(20_261_225);
        WorldConfiguration configuration = new WorldConfiguration();
        configuration.setRanks(3);
        configuration.setTasks(Map.of("mix", Mix.class.getName()));
        configuration.setMaxInFlight(STRETCH / 4);
        // A kill often comes just after a relaunch, when the last one's suspects run alone. A task that three kills
        // find there looks like their cause, and would fail with the default retries.
        TaskSpec mix = TaskSpec.of("mix").withRetries(KILLS);
        BitSet delivered = new BitSet();
        Footprint early = null;
        Footprint late = null;
        long heapGrowth = 0;
        int kills = 0;
        Map<Integer, Integer> tasksByTries = new TreeMap<>();
        try (World world = World.create(configuration);
                Scatter scatter = world.scatter(mix, IntStream.range(0, TASKS).iterator(), Scatter.Order.COMPLETION)) {
            int nextKill = 1 + random.nextInt(STRETCH / 2);
            for (int read = 0; scatter.hasNext(); read++) {
                Outcome outcome = scatter.next();
                int index = (int) outcome.index();
                assertThat(outcome.get()).isEqualTo(Mix.of(index));
                assertThat(delivered.get(index)).isFalse();
                delivered.set(index);
                tasksByTries.merge(outcome.attempt(), 1, Integer::sum);
                if (read == nextKill && kills < KILLS) {
                    int before = kills++;
                    until(() -> world.status().restarts() == before);
                    List<Long> ranks = Processes.ranks(world);
                    int victim = random.nextInt(ranks.size() + 1);
                    Processes.kill(victim < ranks.size() ? ranks.get(victim) : Processes.launcherOf(ranks.get(0)));
                    nextKill = kills * STRETCH + random.nextInt(STRETCH / 2);
                } else if (read == 5 * STRETCH - 1) {
                    heapGrowth -= liveHeap();
                    early = Footprint.of(ProcessHandle.current());
                } else if (read == KILLS * STRETCH - 1) {
                    heapGrowth += liveHeap();
                    late = Footprint.of(ProcessHandle.current());
                }
            }
            until(() -> world.status().restarts() == KILLS);
        }
        System.out.println("tasks by their tries: " + tasksByTries + "; heap growth: " + heapGrowth);
        assertThat(delivered.cardinality()).isEqualTo(TASKS);
        assertThat(tasksByTries).containsKey(2);
        assertThat(heapGrowth).isLessThan(16 << 20);
        late.assertFlatSince(early);
    }
}
