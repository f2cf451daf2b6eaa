package io.github.camelmpi.it.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.api.TaskFailedException;
import io.github.camelmpi.component.MpiComponent;
import io.github.camelmpi.pipeline.Pipelines;
import io.github.camelmpi.pipeline.RunResult;
import io.github.camelmpi.sweep.trial.Trial;
import io.github.camelmpi.world.WorldConfiguration;
import io.github.camelmpi.world.WorldStatus;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PipelinesOnRanksTest {

    private static final Duration DEADLINE = Duration.ofMinutes(3);

    /** Its loss is x. It waits until the file that the property "gate" names exists. */
    public static final class Gated implements Task<Gated.Place, Double> {

        record Place(double x) {}

        @Override
        public Double run(Place place, TaskContext context) {
            Path gate = Path.of(context.properties().get("gate"));
            await().pollDelay(Duration.ZERO).atMost(DEADLINE).until(() -> Files.exists(gate));
            return place.x();
        }
    }

    @TempDir
    Path folder;

    private final WorldConfiguration world = new WorldConfiguration();
    private final MpiComponent mpi = new MpiComponent(world);
    private final CamelContext context = new DefaultCamelContext();
    private Path space;
    private Path segments;

    @BeforeEach
    void prepare() throws Exception {
        space = Files.writeString(
                folder.resolve("space.yaml"),
                "hyperparameter: {x: {domain: uniform, data: [10, 20]}}\nmax_iterations: 6");
        segments = Files.writeString(folder.resolve("segments.csv"), "id,section,x,y,z\n1,0,0,0,0\n2,0,0,9,0\n");
        world.getTasks().put("gated", Gated.class.getName());
        mpi.setLazyLaunch(true);
        context.addComponent("mpi", mpi);
        context.addRoutes(new Pipelines());
    }

    @AfterEach
    void stop() {
        context.stop();
    }

    @Test
    void ranksStartForARunAndEndWhenIdle() throws Exception {
        List<ProcessHandle> others = ProcessHandle.current().children().toList();
        world.setRanks(2);
        world.setIdleTimeout(Duration.ofSeconds(1));
        world.getTaskProperties().put("gate", space.toString());
        RouteBuilder.addRoutes(
                context,
                routes -> routes.from("direct:probe")
                        .setBody(exchange -> List.of(Map.of(
                                "name",
                                "tip",
                                "x",
                                exchange.getMessage().getBody(Map.class).get("x"),
                                "y",
                                0,
                                "z",
                                0))));
        context.addRouteFromTemplate(
                "both",
                "mpi-sweep-export",
                Map.<String, Object>of(
                        "from", "direct:run",
                        "runs", folder.resolve("runs"),
                        "task", "gated",
                        "config", space,
                        "electrodesFrom", "direct:probe",
                        "segments", segments,
                        "exportOptions", "onesColumn=false"));
        context.start();

        for (int night = 0; night < 2; night++) {
            assertThat(mpi.world().status().state()).isEqualTo(WorldStatus.State.IDLE);

            RunResult run = context.createProducerTemplate().requestBody("direct:run", null, RunResult.class);

            assertThat(run.weights().path()).isEqualTo(run.folder().resolve("weights.h5"));
            assertThat(run.weights()
                            .datasets()
                            .get("/electrodes/default/scaling_factors")
                            .shape())
                    .containsExactly(2L, 1L);
            await().atMost(DEADLINE).until(() -> mpi.world().status().state() == WorldStatus.State.IDLE);
        }
        await().atMost(DEADLINE).until(() -> ProcessHandle.current().children().allMatch(others::contains));
    }

    @Test
    void anArrivingFileIsExportedOnOneGroupWhileASweepHoldsAnother() throws Exception {
        Path gate = folder.resolve("gate");
        world.setRanks(3);
        world.setCommunicators(Map.of("search", "0", "export", "1-2"));
        world.getTaskProperties().put("gate", gate.toString());
        context.addRouteFromTemplate(
                "sweep",
                "mpi-sweep",
                Map.<String, Object>of(
                        "from",
                        "direct:run",
                        "runs",
                        folder.resolve("sweeps"),
                        "task",
                        "gated",
                        "config",
                        space,
                        "communicator",
                        "search"));
        context.addRouteFromTemplate(
                "export",
                "mpi-export-on-file",
                Map.<String, Object>of(
                        "inbox",
                        folder.resolve("inbox"),
                        "runs",
                        folder.resolve("exports"),
                        "segments",
                        segments,
                        "communicator",
                        "export"));
        context.start();
        CompletableFuture<RunResult> sweep =
                context.createProducerTemplate().asyncRequestBody("direct:run", null, RunResult.class);
        await().atMost(DEADLINE).until(() -> mpi.world().status().running() == 1);

        Files.move(
                Files.writeString(folder.resolve("probe.csv"), "name,x,y,z\ntip,10,0,0\n"),
                Files.createDirectories(folder.resolve("inbox")).resolve("probe.csv"));

        await().atMost(DEADLINE).until(() -> Files.exists(folder.resolve("exports/latest/weights.h5")));
        assertThat(sweep).isNotDone();
        Files.createFile(gate);
        assertThat(sweep.get().sweep().trials())
                .extracting(Trial::rank)
                .hasSize(6)
                .containsOnly(0);
    }

    @Test
    void aStageThatFailsFailsTheRunAndOneThatPrintsNothingDoesNot() throws Exception {
        Path runs = folder.resolve("runs");
        Path broken = folder.resolve("broken");
        world.setRanks(2);
        world.getPrograms()
                .putAll(Map.of(
                        "score",
                        "echo {x}",
                        "note",
                        "touch {stage_dir}/a {trial_dir}/b {run_dir}/c",
                        "verify",
                        "test ! -e " + broken));
        Map<String, Object> common = Map.of("runs", runs, "task", "score", "config", space);
        Map.of("good", "note, verify?timeout=1m", "misspelt", "verfy").forEach((name, stages) -> {
            Map<String, Object> parameters = new HashMap<>(common);
            parameters.putAll(Map.of("from", "direct:" + name, "stages", stages));
            assertThatCode(() -> context.addRouteFromTemplate(name, "mpi-sweep", parameters))
                    .doesNotThrowAnyException();
        });
        context.start();
        ProducerTemplate routes = context.createProducerTemplate();

        RunResult good = routes.requestBody("direct:good", null, RunResult.class);
        Files.createFile(broken);
        assertThatThrownBy(() -> routes.requestBody("direct:good", "")).hasCauseInstanceOf(TaskFailedException.class);
        assertThatThrownBy(() -> routes.requestBody("direct:misspelt", "")).hasStackTraceContaining("verfy");

        assertThat(runs.resolve("latest").toRealPath()).isEqualTo(good.folder().toRealPath());
        assertThat(good.bestTrialFolder().orElseThrow().resolve("b")).exists();
        List<JsonNode> manifests = new ArrayList<>();
        try (Stream<Path> all = Files.list(runs)) {
            for (Path run : all.filter(run -> run.getFileName().toString().startsWith("0"))
                    .sorted()
                    .toList()) {
                manifests.add(
                        new ObjectMapper().readTree(run.resolve("manifest.json").toFile()));
            }
        }
        assertThat(manifests.get(0).at("/stages/0").findValuesAsText("path"))
                .containsExactly(
                        "c",
                        "stages/note/a",
                        Trial.directory(good.sweep().best().number()) + "/b");
        assertThat(manifests.get(1).findValuesAsText("outcome")).containsExactly("failed", "succeeded", "failed");
        assertThat(manifests.get(2).has("sweep")).isFalse();
    }
}
