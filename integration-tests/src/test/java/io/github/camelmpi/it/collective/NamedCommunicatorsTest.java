package io.github.camelmpi.it.collective;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.api.WriteResult;
import io.github.camelmpi.sweep.SweepResult;
import io.github.camelmpi.sweep.config.SweepConfiguration;
import io.github.camelmpi.sweep.space.SearchSpace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.main.Main;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Named communicators behind endpoints, on real MPI. */
class NamedCommunicatorsTest {

    private static final Duration DEADLINE = Duration.ofMinutes(2);

    @TempDir
    static Path folder;

    private static Main camel;
    private static ProducerTemplate producer;

    /** A trial that holds its ranks until the export has published its file. */
    public static final class HoldingTrial implements Task<Map<String, Double>, Map<String, Object>> {
        @Override
        public Map<String, Object> run(Map<String, Double> parameters, TaskContext context) throws IOException {
            Path shared = Path.of(context.properties().get("folder"));
            context.communicator().barrier();
            Files.writeString(shared.resolve("held"), "");
            await().atMost(DEADLINE).until(() -> Files.exists(shared.resolve("weights.h5")));
            return Map.of(
                    "loss",
                    parameters.get("x"),
                    "ranks",
                    context.communicator().allGather(context.rank(), Integer.class));
        }
    }

    /** Tells this rank's process. */
    public static final class Pid implements Task<Object, Long> {
        @Override
        public Long run(Object input, TaskContext context) {
            return ProcessHandle.current().pid();
        }
    }

    @BeforeAll
    static void start() {
        camel = new Main();
        Map.of(
                        "ranks", "4",
                        "communicators[tuning]", "0,2",
                        "communicators[export]", "3,1",
                        "taskProperties[folder]", folder.toString(),
                        "tasks[trial]", HoldingTrial.class.getName(),
                        "tasks[pid]", Pid.class.getName(),
                        "tasks[scenario]", Scenario.class.getName())
                .forEach((option, value) -> camel.addProperty("camel.component.mpi." + option, value));
        camel.start();
        producer = camel.getCamelContext().createProducerTemplate();
    }

    @AfterAll
    static void stop() {
        camel.stop();
    }

    @Test
    void anExportRunsOnOneGroupWhileASweepHoldsAnother() throws Exception {
        Path segments = Files.writeString(
                folder.resolve("segments.csv"), "id,section,x,y,z\n1,0,0,0,0\n2,0,9,0,0\n3,0,0,9,0\n");
        Path electrodes = Files.writeString(folder.resolve("electrodes.csv"), "name,x,y,z\ntip,50,0,0\n");
        SweepConfiguration configuration = SweepConfiguration.builder(
                        SearchSpace.builder().uniform("x", 0, 1).build())
                .solver("random")
                .trials(3)
                .build();

        Future<SweepResult> sweep = producer.asyncRequestBody(
                "mpi-sweep:trial?communicator=tuning&ranksPerTask=2", configuration, SweepResult.class);
        await().atMost(DEADLINE).until(() -> Files.exists(folder.resolve("held")) || sweep.isDone());
        WriteResult export = producer.requestBody(
                "mpi-weights:" + folder.resolve("weights.h5") + "?communicator=export&segments=" + segments
                        + "&electrodes=" + electrodes,
                null,
                WriteResult.class);

        assertThat(export.datasets().values())
                .isNotEmpty()
                .allSatisfy(dataset -> assertThat(dataset.rowsPerRank()).hasSize(2));
        assertThat(sweep.get().trials())
                .hasSize(3)
                .allSatisfy(trial -> assertThat(trial.result()).containsEntry("ranks", List.of(0, 2)));
    }

    @Test
    void declaredCommunicatorsComeBackAfterARelaunch() {
        String pids = "mpi:all:pid?communicator=export&replay=true";
        List<?> before = producer.requestBody(pids, "", List.class);

        ProcessHandle victim = ProcessHandle.of((Long) before.get(0)).orElseThrow();
        victim.destroyForcibly();
        victim.onExit().join();

        assertThat(producer.requestBody(pids, "", Object.class)).isNotEqualTo(before);
        assertThat(producer.requestBody("mpi:all:scenario?communicator=export", "members", Object.class))
                .isEqualTo(List.of(List.of(3, 1), List.of(3, 1)));
        assertThat(producer.requestBody("mpi:all:scenario", "use declared", Object.class))
                .isEqualTo(List.of(2, 4, 2, 4));
    }
}
