package io.github.camelmpi.it.collective;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.api.TaskFailedException;
import io.github.camelmpi.world.TaskSpec;
import io.github.camelmpi.world.World;
import io.github.camelmpi.world.WorldConfiguration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tag;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeProperty;
import org.assertj.core.api.AbstractThrowableAssert;

/** What collectives do on every transport. A subclass says how to launch the one world that its tests share. */
abstract class CollectiveContract {

    static final int RANKS = 5;

    private static final Duration DEADLINE = Duration.ofMinutes(10);
    private static final TaskSpec SCENARIO = TaskSpec.of("scenario").withTimeout(DEADLINE);
    private static World world;

    abstract void configure(WorldConfiguration configuration) throws Exception;

    /** The value of {@code camelmpi.transport} on the ranks. */
    abstract String transport();

    @BeforeProperty
    void launch() throws Exception {
        if (world == null) {
            WorldConfiguration configuration = new WorldConfiguration();
            configuration.setRanks(RANKS);
            configuration.setTasks(Map.of("model", ModelTask.class.getName(), "scenario", Scenario.class.getName()));
            configuration.setCommunicators(Map.of("pair", "4,2"));
            configure(configuration);
            world = World.create(configuration);
        }
    }

    @AfterContainer
    static void stop() {
        if (world != null) {
            world.close();
            world = null;
        }
    }

    static List<Object> run(String scenario) {
        return world.all(SCENARIO, scenario).await();
    }

    @Provide
    Arbitrary<List<Integer>> groups() {
        return Arbitraries.shuffle(0, 1, 2, 3, 4)
                .flatMap(ranks -> Arbitraries.of(1, 2, 3, 4, 5).map(size -> List.copyOf(ranks.subList(0, size))));
    }

    @Property(tries = 16, seed = "7", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    @Tag("full")
    void everyCollectiveAgreesInMoreGroups(@ForAll("groups") List<Integer> members, @ForAll long seed) {
        everyCollectiveAgreesWithASequentialModel(members, seed);
    }

    @Property(tries = 8, seed = "6", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void everyCollectiveAgreesWithASequentialModel(@ForAll("groups") List<Integer> members, @ForAll long seed) {
        for (Model.Family family : Model.Family.values()) {
            List<Object> tookPart = world.all(
                            TaskSpec.of("model").withTimeout(DEADLINE), new ModelTask.Case(family, members, seed))
                    .await();

            assertThat(tookPart).filteredOn(Boolean.TRUE::equals).hasSameSizeAs(members);
        }
    }

    @Example
    void theRanksUseTheTransportUnderTest() {
        assertThat(run("transport")).containsOnly(transport());
    }

    @Example
    void dataLongerThanOneMessageArrivesWhole() {
        assertThat(run("long")).containsOnly(0L);
    }

    @Example
    void globalScatterRoutesRowsToExpertsAndGlobalGatherBringsThemBack() {
        assertThat(world.all(SCENARIO.withCommunicator("pair"), "experts").await())
                .containsExactly(List.of("abacb", "abcde"), List.of("dcdee", "abcde"));
    }

    @Example
    void aTaskGoesOnWhileItsFutureWaits() {
        assertThat(run("overlap").get(0)).isEqualTo(List.of(false, RANKS));
    }

    @Example
    void aCommunicatorThatATaskCreatedTakesWork() {
        assertThat(run("create")).containsExactly(-1, 1, -1, 0, -1);

        assertThat(world.all(SCENARIO.withCommunicator("odd"), "members").await())
                .containsExactly(List.of(3, 1), List.of(3, 1));
    }

    @Example
    void eachSubmittedTaskCanHaveAGroupOfItsOwn() {
        assertThat(world.submit(SCENARIO.withRanksPerTask(2), "count").join().get())
                .isEqualTo(2);
        assertThat(world.submit(SCENARIO, "count").join().get()).isEqualTo(1);
    }

    @Example
    void aRankThatThrowsReleasesTheOthersAndIsTheCause() {
        for (String scenario : List.of("throw", "throw beside a future", "throw in a reduction")) {
            failureOf(SCENARIO, scenario)
                    .hasMessageContainingAll("failed on rank 1", "IllegalStateException: the first cause");
        }
    }

    @Example
    void aRankThatReturnsEarlyIsNamed() {
        failureOf(SCENARIO, "return").hasMessageContaining("allReduce (sum) of int[1], but rank 1 had returned");
    }

    @Example
    void differentCallsSayWhoWasWhere() {
        failureOf(SCENARIO, "different calls")
                .hasMessageContaining("ranks 0, 2-4: allReduce (sum) of int[1]; rank 1: broadcast of Integer from 0");
    }

    @Example
    void differentSizesSayWhoHadWhich() {
        failureOf(SCENARIO, "different sizes")
                .hasMessageContainingAll("of double[3]", "rank 1: allReduce (sum) of double[100000]");
    }

    @Example
    void ranksThatWaitForEachOtherFailWithoutATimeout() {
        failureOf(SCENARIO, "deadlock")
                .hasMessageContainingAll(
                        "deadlock", "rank 1 waits in receive from 0 with tag 9", "rank 0 waits in allReduce");
    }

    @Example
    void membersWriteOneFileEvenAfterAFailureLeftItOpen() throws IOException {
        Path file = Files.createTempFile("collective", ".txt");
        TaskSpec writing = SCENARIO.withVariables(Map.of("file", file.toString()));
        try {
            failureOf(writing, "fail while writing").hasMessageContaining("the first cause");

            assertThat(world.all(writing, "write").await()).containsOnly(1);
            assertThat(file).hasContent("01234");
        } finally {
            Files.delete(file);
        }
        failureOf(writing, "write").hasMessageContainingAll("cannot open", file.toString());
    }

    /** Also checks that the same world takes the next work. */
    private static AbstractThrowableAssert<?, ?> failureOf(TaskSpec task, String scenario) {
        AbstractThrowableAssert<?, ?> failure =
                assertThatThrownBy(() -> world.all(task, scenario).await()).isInstanceOf(TaskFailedException.class);
        assertThat(run("count")).containsOnly(RANKS);
        assertThat(world.status().restarts()).isZero();
        return failure;
    }
}
