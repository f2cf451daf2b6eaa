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
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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

    private record Footprint(long heap, int threads, long descriptors, long sharedFiles) {
        static Footprint now() throws IOException {
            System.gc();
            return new Footprint(
                    ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed(),
                    ManagementFactory.getThreadMXBean().getThreadCount(),
                    count("/proc/self/fd"),
                    count("/dev/shm"));
        }

        private static long count(String folder) throws IOException {
            try (Stream<Path> entries = Files.list(Path.of(folder))) {
                return entries.count();
            }
        }
    }

    @Test
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void aMillionTasksSurviveFiftyKillsAndEachIsDeliveredOnce() throws IOException {
        Random random = new Random(20_261_225);
        WorldConfiguration configuration = new WorldConfiguration();
        configuration.setRanks(3);
        configuration.setTasks(Map.of("mix", Mix.class.getName()));
        configuration.setMaxInFlight(STRETCH / 4);
        BitSet delivered = new BitSet();
        Footprint early = null;
        Footprint late = null;
        int kills = 0;
        int repeated = 0;
        try (World world = World.create(configuration);
                Scatter scatter = world.scatter(
                        TaskSpec.of("mix"), IntStream.range(0, TASKS).iterator(), Scatter.Order.COMPLETION)) {
            int nextKill = 1 + random.nextInt(STRETCH / 2);
            for (int read = 0; scatter.hasNext(); read++) {
                Outcome outcome = scatter.next();
                int index = (int) outcome.index();
                assertThat(outcome.get()).isEqualTo(Mix.of(index));
                assertThat(delivered.get(index)).isFalse();
                delivered.set(index);
                repeated += outcome.attempt() > 1 ? 1 : 0;
                if (read == nextKill && kills < KILLS) {
                    int before = kills++;
                    until(() -> world.status().restarts() == before);
                    List<Long> ranks = Processes.ranks(world);
                    int victim = random.nextInt(ranks.size() + 1);
                    Processes.kill(victim < ranks.size() ? ranks.get(victim) : Processes.launcherOf(ranks.get(0)));
                    nextKill = kills * STRETCH + random.nextInt(STRETCH / 2);
                } else if (read == 5 * STRETCH - 1) {
                    early = Footprint.now();
                } else if (read == KILLS * STRETCH - 1) {
                    late = Footprint.now();
                }
            }
            until(() -> world.status().restarts() == KILLS);
        }
        System.out.println("tasks run again: " + repeated + "; early " + early + ", late " + late);
        assertThat(delivered.cardinality()).isEqualTo(TASKS);
        assertThat(repeated).isPositive();
        assertThat(late.heap()).isLessThan(early.heap() + (16 << 20));
        assertThat(late.threads()).isLessThanOrEqualTo(early.threads() + 8);
        assertThat(late.descriptors()).isLessThanOrEqualTo(early.descriptors() + 16);
        assertThat(late.sharedFiles()).isLessThanOrEqualTo(early.sharedFiles() + 8);
    }
}
