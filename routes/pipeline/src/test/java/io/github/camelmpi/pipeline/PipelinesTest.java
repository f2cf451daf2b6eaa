package io.github.camelmpi.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.camelmpi.testing.Scripted;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.quartz.QuartzComponent;
import org.apache.camel.component.quartz.QuartzEndpoint;
import org.apache.camel.impl.DefaultCamelContext;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.quartz.JobKey;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;
import org.quartz.Trigger;
import org.quartz.impl.matchers.GroupMatcher;

/** The templates, on real Quartz and real folders. Those that export are tested on real ranks. */
class PipelinesTest {

    private static final String SPACE =
            "hyperparameter: {x: {domain: uniform, data: [0, 1]}}\nsolver: random\nmax_iterations: 6\n";
    private static final String EVERY_SECOND = "* * * * * ?";
    private static final String FAR_OFF = "0 0 0 1 1 ? 2099";

    @TempDir
    Path folder;

    private Path runs;
    private Path config;
    private CamelContext context;

    @BeforeEach
    void prepare() throws IOException {
        runs = folder.resolve("all runs");
        config = Files.writeString(folder.resolve("space.yaml"), SPACE);
        Scripted.does((point, task) -> point.get("x"));
    }

    @AfterEach
    void stop() {
        context.stop();
    }

    private void start(String template, Map<String, Object> parameters, RouteBuilder... others) throws Exception {
        context = new DefaultCamelContext();
        context.addComponent("mpi", Scripted.onRanks(2));
        context.addRoutes(new Pipelines());
        for (RouteBuilder other : others) {
            context.addRoutes(other);
        }
        Map<String, Object> all = new HashMap<>(parameters);
        all.putAll(Map.of("task", "score", "runs", runs.toString()));
        context.addRouteFromTemplate("pipeline", template, all);
        context.start();
    }

    @Test
    void aRunHasItsFolderItsManifestAndTheLatestPointer() throws Exception {
        start("mpi-sweep", Map.of("from", "direct:run", "config", config, "sweepOptions", "trials=4&seed=9"));

        RunResult result = context.createProducerTemplate().requestBody("direct:run", null, RunResult.class);

        assertThat(runs.resolve("latest").toRealPath())
                .isEqualTo(result.folder().toRealPath());
        assertThat(result.folder().resolve("sweep.yaml")).hasContent(SPACE);
        assertThat(result.folder().resolve("trials.csv")).content().hasLineCount(5);
        JsonNode manifest = manifests().get(0);
        assertThat(manifest.get("outcome").asText()).isEqualTo("succeeded");
        assertThat(manifest.get("seed").asLong()).isEqualTo(9);
        assertThat(manifest.get("ranks").asInt()).isEqualTo(2);
        assertThat(manifest.at("/inputs/config/sha256").asText()).hasSize(64);
        assertThat(manifest.at("/configuration/sweepOptions").asText()).isEqualTo("trials=4&seed=9");
        assertThat(manifest.at("/versions/camel").asText()).isEqualTo(context.getVersion());
        assertThat(manifest.get("versions").has("mpi")).as("threads use no MPI").isFalse();
        assertThat(manifest.at("/timings_ms/sweep").isNumber()).isTrue();
        assertThat(manifest.at("/sweep/best/loss").asDouble())
                .isEqualTo(result.sweep().best().loss());
    }

    @Test
    void firingsThatALongRunMissedAreSkipped() throws Exception {
        List<Instant> due = new CopyOnWriteArrayList<>();
        CountDownLatch release = new CountDownLatch(1);
        Scripted.does((point, task) -> release.await(1, TimeUnit.MINUTES) ? 1 : null);
        start(
                "mpi-sweep-scheduled",
                Map.of("cron", FAR_OFF, "config", config, "to", "direct:done"),
                new RouteBuilder() {
                    @Override
                    public void configure() {
                        from("direct:done")
                                .process(exchange -> due.add(exchange.getMessage()
                                        .getHeader("scheduledFireTime", Date.class)
                                        .toInstant()));
                    }
                });
        fireNow();
        await().until(() -> manifests().size() == 1);

        // Quartz holds these back until the run has ended, as it does a schedule's.
        fireNow();
        fireNow();
        release.countDown();
        await().until(() -> scheduler().getTriggersOfJob(job()).size() == 1);
        assertThat(outcomes()).containsExactly("succeeded");

        fireNow();
        await().until(() -> due.size() == 2);
        assertThat(due.get(1))
                .isAfter(Instant.parse(manifests().get(0).get("ended").asText()));
    }

    @Test
    void aFailedRunStopsNeitherTheScheduleNorMovesLatest() throws Exception {
        start("mpi-sweep-scheduled", Map.of("cron", EVERY_SECOND, "timeZone", "Europe/Zurich", "config", config));
        await().until(() -> outcomes().contains("succeeded"));

        Scripted.does((point, task) -> Double.NaN);
        await().until(() -> outcomes().contains("failed"));
        int failed = outcomes().indexOf("failed");
        assertThat(manifests().get(failed).get("error").asText()).contains("the loss is NaN");
        assertThat(Files.readSymbolicLink(runs.resolve("latest")))
                .hasToString(manifests().get(failed - 1).get("run").asText());

        Scripted.does((point, task) -> 1);
        await().until(() -> outcomes().lastIndexOf("succeeded") > failed);
    }

    @Test
    void aScheduledRunThatARestartCutShortResumesAtOnce() throws Exception {
        List<Integer> finished = stickFromTrialThree();
        start("mpi-sweep-scheduled", Map.of("cron", FAR_OFF, "config", config));
        fireNow();
        stopOnceStuck(finished);

        start("mpi-sweep-scheduled", Map.of("cron", FAR_OFF, "config", config));

        assertResumed(finished);
    }

    @Test
    void anArrivedFileStaysUntilItsRunHasEnded() throws Exception {
        Path inbox = Files.createDirectory(folder.resolve("inbox"));
        Files.move(config, inbox.resolve("a.yaml"));
        List<Integer> finished = stickFromTrialThree();
        start("mpi-sweep-on-file", Map.of("inbox", inbox));
        stopOnceStuck(finished);
        assertThat(inbox.resolve("a.yaml")).exists();

        start("mpi-sweep-on-file", Map.of("inbox", inbox));

        assertResumed(finished);
        await().until(() -> Files.exists(inbox.resolve(".done/a.yaml")));
    }

    @Test
    void aBadFileIsPutAsideWithTheReasonInItsManifest() throws Exception {
        Path inbox = Files.createDirectory(folder.resolve("inbox"));
        Files.writeString(inbox.resolve(".hidden.yaml"), SPACE);
        Files.writeString(inbox.resolve("bad.yaml"), SPACE.replace("uniform", "unifrom"));
        Files.writeString(inbox.resolve("notes.txt"), "not for the pipeline");

        start("mpi-sweep-on-file", Map.of("inbox", inbox, "include", ".*yaml"));

        await().until(() -> Files.exists(inbox.resolve(".failed/bad.yaml")));
        assertThat(outcomes()).containsExactly("failed");
        assertThat(manifests().get(0).get("error").asText()).contains("bad.yaml line 1", "unifrom");
        assertThat(inbox.resolve("notes.txt")).exists();
        assertThat(inbox.resolve(".hidden.yaml")).exists();
    }

    @Test
    void aFileIsDoneWithEvenIfItsResultCannotBeDelivered() throws Exception {
        Path inbox = Files.createDirectory(folder.resolve("inbox"));
        Files.copy(config, inbox.resolve("a.yaml"));

        start("mpi-sweep-on-file", Map.of("inbox", inbox, "to", "direct:nobody?block=false"));

        await().until(() -> Files.exists(inbox.resolve(".done/a.yaml")));
        assertThat(outcomes()).containsExactly("succeeded");
    }

    @Test
    void aFileThatIsReplacedDuringItsRunGetsAnother() throws Exception {
        Path inbox = Files.createDirectory(folder.resolve("inbox"));
        Path file = Files.copy(config, inbox.resolve("a.yaml"));
        String newer = SPACE.replace("6", "2");
        Scripted.does((point, task) -> {
            if (Scripted.trial(task) == 5) {
                Files.writeString(file, newer);
            }
            return 1;
        });

        start("mpi-sweep-on-file", Map.of("inbox", inbox));

        await().until(() -> Files.exists(inbox.resolve(".done/a.yaml")));
        assertThat(outcomes()).containsExactly("succeeded", "succeeded");
        assertThat(runs.resolve("latest/sweep.yaml")).hasContent(newer);
    }

    @Test
    void aFailedRunsManifestHasTheSeedThatItUsed() throws Exception {
        Scripted.does((point, task) -> Double.NaN);

        start("mpi-sweep", Map.of("config", config, "sweepOptions", "seed=9"));

        await().until(() -> outcomes().contains("failed"));
        assertThat(manifests().get(0).get("seed").asLong()).isEqualTo(9);
    }

    @Test
    void aMissingCircuitFailsARunBeforeItsSweep() throws Exception {
        start("mpi-sweep-export", Map.of("config", config, "segments", folder.resolve("gone.csv")));

        await().until(() -> outcomes().contains("failed"));
        assertThat(manifests().get(0).get("error").asText()).contains("gone.csv");
        assertThat(manifests().get(0).has("sweep")).isFalse();
    }

    @Test
    void runsThatAreAskedForTogetherTakeTurns() throws Exception {
        start("mpi-sweep", Map.of("from", "direct:run", "config", config));

        Stream.generate(() -> context.createProducerTemplate().asyncRequestBody("direct:run", null))
                .limit(3)
                .toList()
                .forEach(CompletableFuture::join);

        List<Instant> times = new ArrayList<>();
        for (JsonNode run : manifests()) {
            times.add(Instant.parse(run.get("started").asText()));
            times.add(Instant.parse(run.get("ended").asText()));
        }
        assertThat(times).hasSize(6).isSorted();
    }

    @Test
    void aMistakeInTheParametersStopsTheRouteFromStarting() {
        assertThatThrownBy(() -> start("mpi-sweep", Map.of("config", config, "sweepOption", "trials=4")))
                .hasStackTraceContaining("did you mean \"sweepOptions\"");
        context.stop();
        assertThatThrownBy(() -> start("mpi-sweep", Map.of("config", config, "sweepOptions", "trails=4")))
                .hasStackTraceContaining("trails");
        context.stop();
        assertThatThrownBy(() -> start("mpi-sweep", Map.of("config", config, "sweepOptions", "solver=grid")))
                .hasStackTraceContaining("a grid needs its frequency");
        context.stop();
        assertThatThrownBy(() -> start(
                        "mpi-sweep-scheduled", Map.of("config", config, "cron", EVERY_SECOND, "timeZone", "Zurich")))
                .hasStackTraceContaining("timeZone is \"Zurich\"");
        context.stop();
        assertThatThrownBy(() -> start("mpi-sweep", Map.of("config", folder.resolve("gone.yaml"))))
                .hasStackTraceContaining("cannot read the sweep's configuration");
    }

    @ParameterizedTest
    @ValueSource(strings = {"R&D c++ 50%41", "what?", "s${x}", "#1 RAW(a) 100% é"})
    void aPathMeansThatVeryPath(String name) throws Exception {
        Path inbox = Files.createDirectories(folder.resolve(name).resolve(name));
        runs = inbox.resolveSibling("runs " + name);
        Path file = Files.copy(config, inbox.resolve(name + ".yaml"));
        start("mpi-sweep", Map.of("config", file));
        await().until(() -> outcomes().equals(List.of("succeeded")));
        context.stop();

        start("mpi-sweep-on-file", Map.of("inbox", inbox, "include", "(.+)&?yaml"));

        await().until(() -> Files.exists(inbox.resolve(".done").resolve(file.getFileName())));
        assertThat(outcomes()).containsExactly("succeeded", "succeeded");
        assertThat(runs.resolve("latest/best.json")).exists();
    }

    @Test
    void twoRoutesShareAnInboxByTheirNamesAndSurviveARestart() throws Exception {
        Path inbox = folder.resolve("inbox");
        start("mpi-sweep-on-file", Map.of("inbox", inbox, "include", "a.*"));
        Path others = folder.resolve("others");
        context.addRouteFromTemplate(
                "other",
                "mpi-sweep-on-file",
                Map.<String, Object>of("inbox", inbox, "include", "b.*", "task", "score", "runs", others));
        context.getRouteController().stopRoute("pipeline");
        context.getRouteController().startRoute("pipeline");

        Files.copy(config, inbox.resolve("a.yaml"));
        Files.copy(config, inbox.resolve("b.yaml"));

        await().until(() -> Files.exists(inbox.resolve(".done/a.yaml")) && Files.exists(inbox.resolve(".done/b.yaml")));
        assertThat(runs.resolve("latest/manifest.json")).content().contains("a.yaml");
        assertThat(others.resolve("latest/manifest.json")).content().contains("b.yaml");
    }

    @Test
    void aRunStaysGoodWhereLatestIsARealFolder() throws Exception {
        Path copied = Files.writeString(
                Files.createDirectories(runs.resolve("latest")).resolve("best.json"), "kept");
        start("mpi-sweep", Map.of("from", "direct:run", "config", config));

        RunResult result = context.createProducerTemplate().requestBody("direct:run", null, RunResult.class);

        assertThat(result.sweep().trials()).hasSize(6);
        assertThat(outcomes()).containsExactly("succeeded");
        assertThat(copied).hasContent("kept");
    }

    @Test
    void aFileThatCannotBePutAwayRunsOnce() throws Exception {
        Path inbox = Files.createDirectory(folder.resolve("inbox"));
        Files.createFile(inbox.resolve(".done"));
        Files.copy(config, inbox.resolve("a.yaml"));
        start("mpi-sweep-on-file", Map.of("inbox", inbox));
        await().until(() -> outcomes().contains("succeeded"));

        // Files are taken oldest first, so the first has been seen again by the time that this one runs.
        Files.writeString(inbox.resolve("b.yaml"), "nonsense");

        await().until(() -> Files.exists(inbox.resolve(".failed/b.yaml")));
        assertThat(outcomes()).containsExactly("succeeded", "failed");
    }

    @ParameterizedTest
    @CsvSource({
        "0 0 2 * * ?, America/New_York, 2098-03-08T08:00:00Z, 2098-03-09T07:00:00Z",
        "0+0+2+*+*+?, GMT+2, 2098-03-08T08:00:00Z, 2098-03-09T00:00:00Z",
        "0 0 2 ? * SUN#2, America/New_York, 2098-03-01T00:00:00Z, 2098-03-09T07:00:00Z"
    })
    void quartzHoldsATriggerThatFollowsTheZonesClock(String cron, String zone, Instant after, Instant due)
            throws Exception {
        start("mpi-sweep-scheduled", Map.of("cron", cron, "timeZone", zone, "config", config));

        for (int start = 0; start < 2; start++) {
            QuartzEndpoint quartz =
                    (QuartzEndpoint) context.getRoute("pipeline").getEndpoint();
            Trigger trigger = quartz.getComponent().getScheduler().getTrigger(quartz.getTriggerKey());
            assertThat(trigger.getFireTimeAfter(Date.from(after))).isEqualTo(due);
            context.getRouteController().stopRoute("pipeline");
            context.getRouteController().startRoute("pipeline");
        }
    }

    @Test
    void aLineOfCrontabStopsTheRouteWithItsTranslation() {
        assertThatThrownBy(() -> start("mpi-sweep-scheduled", Map.of("config", config, "cron", "0 2 * * *")))
                .hasStackTraceContaining("write \"0 0 2 * * ?\"");
    }

    private void fireNow() throws SchedulerException {
        scheduler().triggerJob(job());
    }

    private Scheduler scheduler() {
        return context.getComponent("quartz", QuartzComponent.class).getScheduler();
    }

    private JobKey job() throws SchedulerException {
        return scheduler().getJobKeys(GroupMatcher.anyJobGroup()).iterator().next();
    }

    private static List<Integer> stickFromTrialThree() {
        List<Integer> finished = new CopyOnWriteArrayList<>();
        Scripted.does((point, task) -> {
            if (Scripted.trial(task) >= 3) {
                new CountDownLatch(1).await();
            }
            return finished.add(Scripted.trial(task)) ? 1 : null;
        });
        return finished;
    }

    private void stopOnceStuck(List<Integer> finished) throws IOException {
        await().ignoreExceptions()
                .until(() -> Files.readString(
                                runs.resolve(manifests().get(0).get("run").asText())
                                        .resolve("journal.jsonl"))
                        .contains("\"started\",\"trial\":4"));
        context.stop();
        assertThat(outcomes()).containsExactly("interrupted");
        Scripted.does((point, task) -> finished.add(Scripted.trial(task)) ? 1 : null);
    }

    private void assertResumed(List<Integer> finished) throws IOException {
        await().until(() -> outcomes().equals(List.of("succeeded")));
        assertThat(manifests().get(0).get("attempts").asInt()).isEqualTo(2);
        assertThat(finished).containsExactlyInAnyOrder(0, 1, 2, 3, 4, 5);
    }

    private List<String> outcomes() throws IOException {
        return manifests().stream().map(run -> run.get("outcome").asText()).toList();
    }

    private List<JsonNode> manifests() throws IOException {
        List<JsonNode> manifests = new ArrayList<>();
        try (Stream<Path> entries = Files.list(runs)) {
            for (Path run : entries.sorted().toList()) {
                if (!Files.isSymbolicLink(run) && Files.exists(run.resolve("manifest.json"))) {
                    manifests.add(new ObjectMapper()
                            .readTree(run.resolve("manifest.json").toFile()));
                }
            }
        }
        return manifests;
    }

    private static ConditionFactory await() {
        return Awaitility.await().atMost(Duration.ofMinutes(1));
    }
}
