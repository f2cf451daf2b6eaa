package io.github.camelmpi.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.api.RankContext;
import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.world.Outcome;
import io.github.camelmpi.world.Scatter;
import io.github.camelmpi.world.TaskSpec;
import io.github.camelmpi.world.World;
import io.github.camelmpi.world.WorldConfiguration;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("full")
class PoolSoakTest {

    private static final int TASKS = 100_000;
    private static final int KILLS = 30;
    private static final int JOBS = 4;
    private static final int RANKS_PER_JOB = 2;

    /** Notes each start in a file of its process, where a kill cannot take it back. */
    static final class Logged implements Task<Integer, Integer> {
        private FileOutputStream starts;

        @Override
        public void start(RankContext rank) throws IOException {
            starts = new FileOutputStream(
                    rank.properties().get("folder") + "/"
                            + ProcessHandle.current().pid(),
                    true);
        }

        @Override
        public Integer run(Integer input, TaskContext context) throws Exception {
            starts.write((input + " " + context.attempt() + "\n").getBytes(StandardCharsets.US_ASCII));
            Thread.sleep(2);
            return -input;
        }
    }

    @Test
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void killsCostOnlyTheJobsThatTheyHitAndEachResultComesOnce(@TempDir Path folder) throws IOException {
        WorldConfiguration configuration = new WorldConfiguration();
        configuration.setRanks(JOBS * RANKS_PER_JOB);
        configuration.setRanksPerJob(RANKS_PER_JOB);
        configuration.setMaxInFlight(2_000);
        configuration.getTasks().put("logged", Logged.class.getName());
        configuration.getTaskProperties().put("folder", folder.toString());
        Random random = new Random(14);
        Set<Long> hit = new HashSet<>();
        BitSet delivered = new BitSet();
        int kills = 0;

        try (World world = World.create(configuration);
                Scatter scatter = world.scatter(
                        TaskSpec.of("logged"), IntStream.range(0, TASKS).iterator(), Scatter.Order.COMPLETION)) {
            for (int count = 1; scatter.hasNext(); count++) {
                Outcome outcome = scatter.next();
                assertThat(outcome.get()).isEqualTo((int) -outcome.index());
                assertThat(delivered.get((int) outcome.index())).isFalse();
                delivered.set((int) outcome.index());
                if (kills < KILLS && count >= (kills + 1) * (TASKS / (KILLS + 5)) && kill(world, random, hit)) {
                    kills++;
                }
            }
        }

        assertThat(kills).isEqualTo(KILLS);
        assertThat(delivered.cardinality()).isEqualTo(TASKS);
        assertThat(processesWhoseTasksStartedAgain(folder)).isNotEmpty().isSubsetOf(hit);
    }

    /** Kills a rank or its launcher, and notes the processes of that job. Tells whether the rank was up. */
    private static boolean kill(World world, Random random, Set<Long> hit) {
        int victim = random.nextInt(JOBS * RANKS_PER_JOB);
        Optional<ProcessHandle> rank = world.status().ranks().stream()
                .filter(up -> up.rank() == victim && !hit.contains(up.pid()))
                .findFirst()
                .flatMap(up -> ProcessHandle.of(up.pid()));
        Optional<ProcessHandle> launcher = rank.flatMap(ProcessHandle::parent);
        launcher.ifPresent(mpirun -> {
            mpirun.children().forEach(child -> hit.add(child.pid()));
            (random.nextInt(5) == 0 ? mpirun : rank.orElseThrow()).destroyForcibly();
        });
        return launcher.isPresent();
    }

    private static Set<Long> processesWhoseTasksStartedAgain(Path folder) throws IOException {
        Map<Integer, TreeMap<Integer, Long>> attempts = new HashMap<>();
        for (File log : folder.toFile().listFiles()) {
            for (String line : Files.readAllLines(log.toPath())) {
                String[] words = line.split(" ");
                Long earlier = attempts.computeIfAbsent(Integer.valueOf(words[0]), task -> new TreeMap<>())
                        .put(Integer.valueOf(words[1]), Long.valueOf(log.getName()));
                assertThat(earlier).as("a second start of one attempt").isNull();
            }
        }
        return attempts.values().stream()
                .flatMap(starts -> starts.headMap(starts.lastKey()).values().stream())
                .collect(Collectors.toSet());
    }
}
