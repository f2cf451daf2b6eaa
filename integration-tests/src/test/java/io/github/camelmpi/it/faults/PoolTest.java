package io.github.camelmpi.it.faults;

import static io.github.camelmpi.it.contract.Step.SPEC;
import static io.github.camelmpi.it.contract.WorldContract.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.RankLostException;
import io.github.camelmpi.api.Reduction;
import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.it.contract.Step;
import io.github.camelmpi.world.Outcome;
import io.github.camelmpi.world.TaskSpec;
import io.github.camelmpi.world.World;
import io.github.camelmpi.world.WorldConfiguration;
import io.github.camelmpi.world.WorldStatus;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two jobs of two ranks on one machine. One world lives through all of these. */
class PoolTest {

    private static World world;

    @TempDir
    Path folder;

    /** Creates a key over whichever ranks it runs on. */
    static final class Create implements Task<Object, Integer> {
        @Override
        public Integer run(Object input, TaskContext context) {
            return context.communicators()
                    .create("mine", context.communicator().members())
                    .allReduce(context.rank(), Reduction.<Integer>sum());
        }
    }

    @BeforeAll
    static void launch() {
        WorldConfiguration configuration = new WorldConfiguration();
        configuration.setRanks(4);
        configuration.setRanksPerJob(2);
        configuration.setDevices("4,5,6,7");
        configuration.setTasks(Map.of("step", Step.class.getName(), "create", Create.class.getName()));
        configuration
                .getPrograms()
                .put(
                        "where",
                        "sh -c 'echo \"[$CAMEL_MPI_RANK, $CAMEL_MPI_SIZE, $CAMEL_MPI_LOCAL_RANK, $CUDA_VISIBLE_DEVICES]\"'");
        configuration.setCommunicators(Map.of("first", "0-1", "second", "3,2", "middle", "1-2"));
        world = World.create(configuration);
    }

    @BeforeEach
    void allJobsRun() {
        world.start();
    }

    @AfterAll
    static void stop() {
        world.close();
    }

    @Test
    void programsSeeOneNumberingAndEachRankHasItsOwnDevice() {
        for (int rank = 0; rank < 4; rank++) {
            assertThat(world.submit(TaskSpec.of("where").withRank(rank), null)
                            .join()
                            .get())
                    .isEqualTo(List.of(rank, 4, rank, 4 + rank));
        }
        assertThat(world.status().ranks()).map(WorldStatus.Rank::rank).containsExactly(0, 1, 2, 3);
    }

    @Test
    void collectivesRunWithinOneJob() {
        assertThat(world.groupSize(null)).isEqualTo(2);
        assertThat(world.all(SPEC, Step.of("sum")).await()).isIn(List.of(3, 3), List.of(7, 7));
        assertThat(world.all(SPEC.withCommunicator("second"), Step.of("sum")).await())
                .containsExactly(7, 7);
        assertThat(world.all(SPEC.withCommunicator("second"), Step.of("members"))
                        .await())
                .containsOnly(List.of(3, 2));
    }

    @Test
    void eachJobMayCreateAKeyOverItsOwnRanks() {
        for (int round = 0; round < 2; round++) {
            assertThat(world.all(TaskSpec.of("create").withCommunicator("first"), null)
                            .await())
                    .containsExactly(1, 1);
            assertThat(world.all(TaskSpec.of("create").withCommunicator("second"), null)
                            .await())
                    .containsExactly(5, 5);
        }
        assertThat(world.members("mine")).containsExactly(0, 1);
    }

    @Test
    void whatNeedsMoreThanOneJobIsRefusedButSingleTasksMaySpanThem() {
        assertThatThrownBy(() -> world.all(SPEC.withCommunicator("middle"), Step.of("sum")))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("are in several jobs");
        assertThatThrownBy(() -> world.submit(SPEC.withRanksPerTask(3), Step.of("sum")))
                .hasMessageContaining("has only 2 in one job");

        List<CompletableFuture<Outcome>> tasks = hold(SPEC.withCommunicator("middle"), 2);
        assertThat(release(tasks)).map(Outcome::rank).containsExactlyInAnyOrder(1, 2);
    }

    @Test
    void aDeathRestartsOnlyItsOwnJob() {
        List<Long> before = Processes.ranks(world);
        List<CompletableFuture<Outcome>> tasks = hold(SPEC, 4);

        Processes.kill(before.get(3));
        until(() -> marks().size() == 6);

        assertThat(marks().subList(4, 6)).containsExactlyInAnyOrder("2", "3");
        assertThat(release(tasks)).map(Outcome::attempt).containsExactlyInAnyOrder(1, 1, 2, 2);
        assertThat(before.subList(0, 2)).allMatch(Processes::isAlive);
    }

    @Test
    void aDeadlyTaskTakesItsNeighbourDownOnceAndNoOtherJob() {
        List<CompletableFuture<Outcome>> healthy = hold(SPEC, 3);

        Outcome deadly = world.submit(SPEC, Step.of("halt")).join();

        assertThatThrownBy(deadly::get)
                .isInstanceOf(RankLostException.class)
                .hasMessageContaining("on each of 3 tries");
        assertThat(release(healthy)).map(Outcome::attempt).containsExactlyInAnyOrder(1, 1, 2);
    }

    private List<CompletableFuture<Outcome>> hold(TaskSpec spec, int count) {
        List<Object> held =
                Step.of("then", Step.of("mark", folder.resolve("marks")), Step.of("await", folder.resolve("gate")));
        List<CompletableFuture<Outcome>> tasks =
                Stream.generate(() -> world.submit(spec, held)).limit(count).toList();
        until(() -> marks().size() == count);
        return tasks;
    }

    private List<Outcome> release(List<CompletableFuture<Outcome>> tasks) {
        assertThat(folder.resolve("gate").toFile().mkdir()).isTrue();
        return tasks.stream().map(CompletableFuture::join).toList();
    }

    private List<String> marks() {
        return Step.marks(folder.resolve("marks"));
    }
}
