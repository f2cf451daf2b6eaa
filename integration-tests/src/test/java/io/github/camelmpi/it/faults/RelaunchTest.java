package io.github.camelmpi.it.faults;

import static io.github.camelmpi.it.contract.Step.SPEC;
import static io.github.camelmpi.it.contract.WorldContract.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.api.OutcomeUnknownException;
import io.github.camelmpi.api.RankLostException;
import io.github.camelmpi.api.TaskTimeoutException;
import io.github.camelmpi.it.contract.Step;
import io.github.camelmpi.world.GroupRun;
import io.github.camelmpi.world.Outcome;
import io.github.camelmpi.world.Scatter;
import io.github.camelmpi.world.World;
import io.github.camelmpi.world.WorldConfiguration;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** One world lives through all of these. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RelaunchTest {

    private World world;

    @TempDir
    Path folder;

    @BeforeAll
    void launch() {
        WorldConfiguration configuration = new WorldConfiguration();
        configuration.setRanks(2);
        configuration.setHeap("128m");
        configuration.setTasks(Step.TASKS);
        configuration.setCommunicators(Map.of("last", "1"));
        configuration.setMaxRestarts(1);
        configuration.setInterruptTimeout(Duration.ofMillis(500));
        configure(configuration);
        world = World.create(configuration);
    }

    void configure(WorldConfiguration configuration) {}

    @AfterAll
    void stop() {
        world.close();
    }

    static Stream<List<Object>> deaths() {
        return Stream.of(Step.of("exit", 0), Step.of("exit", 3), Step.of("abort"), Step.of("hoard"));
    }

    @ParameterizedTest
    @MethodSource("deaths")
    void aTaskRunsAgainAfterItsRankDies(List<Object> death) {
        Outcome outcome = world.submit(SPEC.withCommunicator("last"), Step.of("onAttempt", 1, death))
                .join();
        assertThat(outcome.get()).isEqualTo("spared");
        assertThat(outcome.attempt()).isEqualTo(2);
        assertThat(outcome.rank()).isEqualTo(1);
    }

    @Test
    void aTaskThatKeepsKillingItsRankFailsAloneWithoutUsingUpTheRestarts() {
        Path tries = folder.resolve("tries");
        List<Outcome> outcomes = new ArrayList<>();
        try (Scatter scatter = world.scatter(
                SPEC,
                IntStream.range(0, 2_000)
                        .mapToObj(i -> i == 700
                                ? Step.of("then", Step.of("mark", tries), Step.of("halt"))
                                : Step.of("value", i))
                        .iterator(),
                Scatter.Order.INPUT)) {
            scatter.forEachRemaining(outcomes::add);
        }
        assertThatThrownBy(outcomes.remove(700)::get)
                .isInstanceOf(RankLostException.class)
                .hasMessageContainingAll("task step on rank", "3 tries");
        assertThat(Step.marks(tries)).hasSize(3);
        assertThat(outcomes).hasSize(1_999).allMatch(outcome -> outcome.get().equals((int) outcome.index()));
    }

    @Test
    void aTaskThatKeepsKillingItsRankTakesItsNeighbourDownOnlyOnce() throws Exception {
        CompletableFuture<Outcome> neighbour = world.submit(SPEC, markThenAwait());
        until(() -> marks() == 1);

        assertThatThrownBy(world.submit(SPEC, Step.of("halt")).join()::get).hasMessageContaining("3 tries");
        Files.createFile(folder.resolve("gate"));

        assertThat(neighbour.join().attempt()).isEqualTo(2);
    }

    @Test
    void killingTheLauncherRepeatsOnlyWhatWasNotDelivered() throws Exception {
        Path delivered = folder.resolve("delivered");
        world.submit(SPEC, Step.of("mark", delivered)).join().get();
        List<Long> ranks = Processes.ranks(world);
        CompletableFuture<Outcome> open = world.submit(SPEC, markThenAwait());
        until(() -> marks() == 1);
        Processes.kill(Processes.launcherOf(ranks.get(0)));
        until(() -> marks() == 2);
        Files.createFile(folder.resolve("gate"));
        assertThat(open.join().get()).isEqualTo("passed");
        assertThat(Step.marks(delivered)).hasSize(1);
        assertThat(ranks).noneMatch(Processes::isAlive);
    }

    @Test
    void aTaskThatMustNotRunTwiceFailsAsOutcomeUnknown() {
        List<Long> ranks = Processes.ranks(world);
        List<CompletableFuture<Outcome>> tasks = List.of(
                world.submit(SPEC.withAtMostOnce(true), markThenAwait()),
                world.submit(SPEC.withAtMostOnce(true), markThenAwait()),
                world.submit(SPEC.withAtMostOnce(true), Step.of("value", "never sent ahead")));
        until(() -> marks() == 2);
        Processes.kill(ranks.get(0));
        for (CompletableFuture<Outcome> running : tasks.subList(0, 2)) {
            assertThatThrownBy(running.join()::get)
                    .isInstanceOf(OutcomeUnknownException.class)
                    .hasMessageContainingAll("outcome unknown", "rank 0");
        }
        assertThat(tasks.get(2).join().get()).isEqualTo("never sent ahead");
        assertThat(marks()).isEqualTo(2);
    }

    @Test
    void workOnAllRanksIsReplayedOnlyIfItAsks() {
        List<Object> deadly =
                Step.of("then", Step.of("onRank", 1, Step.of("onAttempt", 1, Step.of("halt"))), Step.of("sum"));
        assertThatThrownBy(world.all(SPEC, deadly)::await)
                .isInstanceOf(RankLostException.class)
                .hasMessageContainingAll("task step", "rank 1");
        GroupRun replayed = world.all(SPEC.withReplay(true), deadly);
        assertThat(replayed.await()).containsExactly(3, 3);
    }

    @Test
    void aTaskThatIgnoresItsTimeoutRecyclesTheWorldAndItsNeighbourRunsAgain() throws Exception {
        CompletableFuture<Outcome> neighbour = world.submit(SPEC.withRetries(0), markThenAwait());
        until(() -> marks() == 1);
        Outcome stubborn = world.submit(SPEC.withTimeout(Duration.ofMillis(100)), Step.of("spin", 600_000))
                .join();
        assertThatThrownBy(stubborn::get)
                .isInstanceOf(TaskTimeoutException.class)
                .hasMessageContaining("ignored the interrupt");
        Files.createFile(folder.resolve("gate"));
        assertThat(neighbour.join().get()).isEqualTo("passed");
    }

    private List<Object> markThenAwait() {
        return Step.of("then", Step.of("mark", folder.resolve("marks")), Step.of("await", folder.resolve("gate")));
    }

    private int marks() {
        return Step.marks(folder.resolve("marks")).size();
    }
}
