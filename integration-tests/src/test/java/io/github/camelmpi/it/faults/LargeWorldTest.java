package io.github.camelmpi.it.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.camelmpi.bench.simulation.SimulatedCluster;
import io.github.camelmpi.bench.simulation.SimulationSuite;
import io.github.camelmpi.world.Outcome;
import io.github.camelmpi.world.Scatter;
import io.github.camelmpi.world.TaskSpec;
import io.github.camelmpi.world.World;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A world so large that the scheduler and the link pass over what has nothing to do. Its ranks are simulated. */
class LargeWorldTest {

    private static final int RANKS = 2_000;
    private static final TaskSpec WAIT = TaskSpec.of("wait");

    private SimulatedCluster cluster;
    private World world;

    @BeforeEach
    void start() throws IOException {
        cluster = new SimulatedCluster(RANKS);
        world = SimulationSuite.start(cluster, 40);
    }

    @AfterEach
    void stop() {
        world.close();
    }

    private List<Outcome> scatter(TaskSpec task, List<Integer> micros) {
        List<Outcome> outcomes = new ArrayList<>();
        try (Scatter scatter = world.scatter(task, micros.iterator(), Scatter.Order.INPUT)) {
            scatter.forEachRemaining(outcomes::add);
        }
        assertThat(outcomes.stream().map(Outcome::get).toList()).isEqualTo(micros);
        return outcomes;
    }

    @Test
    void everyRankTakesPartAndADeadJobLosesNoTask() {
        CompletableFuture<List<Outcome>> done = CompletableFuture.supplyAsync(() -> scatter(
                WAIT,
                IntStream.range(0, 40_000).map(index -> 100_000 + index).boxed().toList()));
        await().atMost(Duration.ofMinutes(1))
                .pollInterval(Duration.ofMillis(1))
                .until(() -> world.status().completed() > 0);
        cluster.killJobOf(RANKS / 2);

        assertThat(done.join().stream().map(Outcome::rank).distinct().count()).isGreaterThanOrEqualTo(RANKS - 50);
        await().atMost(Duration.ofMinutes(1)).until(() -> world.status().restarts() == 1);
    }

    @Test
    void whatWaitsBehindAnEndlessTaskIsRecalled() {
        List<Integer> quick = Collections.nCopies(50_000, 1_000);
        scatter(WAIT, quick);
        CompletableFuture<Outcome> endless = world.submit(WAIT, Integer.MAX_VALUE);

        scatter(WAIT, quick);

        assertThat(endless).isNotDone();
    }

    @Test
    void groupsAndTasksForOneRankGetTheirRanksAmongOtherWork() {
        CompletableFuture<?> other =
                CompletableFuture.runAsync(() -> scatter(WAIT, Collections.nCopies(100_000, 5_000)));

        assertThat(scatter(WAIT.withRank(1_234), List.of(1, 2, 3))).allMatch(outcome -> outcome.rank() == 1_234);
        scatter(WAIT.withRanksPerTask(50), Collections.nCopies(100, 1_000));
        other.join();
    }
}
