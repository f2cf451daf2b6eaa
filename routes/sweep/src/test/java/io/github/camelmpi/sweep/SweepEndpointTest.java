package io.github.camelmpi.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.WorldUnavailableException;
import io.github.camelmpi.sweep.config.SweepConfiguration;
import io.github.camelmpi.sweep.space.SearchSpace;
import io.github.camelmpi.sweep.trial.Trial;
import io.github.camelmpi.testing.Scripted;
import io.github.camelmpi.world.WorldStatus;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.camel.builder.RouteBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SweepEndpointTest extends SweepFixture {

    @Test
    void aSlowTrialHoldsBackNoOther() {
        CountDownLatch others = new CountDownLatch(39);
        Scripted.does((point, task) -> {
            if (Scripted.trial(task) == 0) {
                return others.await(1, TimeUnit.MINUTES) ? -1 : 1;
            }
            others.countDown();
            return point.get("x");
        });

        SweepResult result = sweep("trials=40", LINE);

        assertThat(result.best().loss()).isEqualTo(-1);
        assertThat(result.trials()).hasSize(40);
        assertThat(result.ending()).isEqualTo(Ending.TRIALS);
    }

    @Test
    void everyRankHasATrialAtOnce() {
        CountDownLatch all = new CountDownLatch(4);
        Scripted.does((point, task) -> {
            all.countDown();
            return all.await(1, TimeUnit.MINUTES) ? 0 : Double.NaN;
        });

        assertThat(sweep("trials=4", LINE).trials())
                .allMatch(Trial::succeeded)
                .extracting(Trial::rank)
                .containsExactlyInAnyOrder(0, 1, 2, 3);
    }

    @Test
    void eachKindOfFailureIsRecordedWithItsCauseAndIsNeverTheBest() {
        Scripted.does((point, task) -> switch (Scripted.trial(task)) {
            case 0 -> throw new IllegalStateException("diverged");
            case 1 -> Map.of("loss", Double.NaN, "epochs", 3);
            case 2 -> Double.NEGATIVE_INFINITY;
            case 3 -> Map.of("accuracy", 1);
            case 4 -> "3 apples";
            case 5 -> throw new InvalidInputException("too deep");
            case 6 -> new CountDownLatch(1).await(1, TimeUnit.HOURS);
            default -> "{\"loss\": 7, \"note\": \"as text\"}";
        });

        SweepResult result = sweep("trials=8&timeout=3s&concurrency=1", LINE);

        assertThat(result.trials().subList(0, 6))
                .allMatch(trial -> trial.status() == Trial.Status.FAILED)
                .extracting(Trial::error)
                .containsExactly(
                        "java.lang.IllegalStateException: diverged",
                        "the loss is NaN",
                        "the loss is -Infinity",
                        "the result is {\"accuracy\":1}, expected a number or {\"loss\": number, ...}",
                        "the result is \"3 apples\", expected a number or {\"loss\": number, ...}",
                        "too deep");
        assertThat(result.trials().get(6).status()).isEqualTo(Trial.Status.TIMEOUT);
        assertThat(result.best().number()).isEqualTo(7);
        assertThat(result.best().result()).isEqualTo(Map.of("note", "as text"));
        assertThat(notices).singleElement().asString().contains("trial 0 (x=", "diverged");
    }

    @ParameterizedTest
    @ValueSource(strings = {"auto", "tpe"})
    void failuresSteerAMaximisingSearchAway(String solver) {
        Scripted.does(
                (point, task) -> (double) point.get("x") < 0.5 ? Double.NaN : -Math.abs((double) point.get("x") - 0.8));

        SweepResult result = sweep("trials=100&seed=1&maximize=true&concurrency=1&solver=" + solver, LINE);

        assertThat(result.trials()).filteredOn(trial -> !trial.succeeded()).hasSizeBetween(1, 24);
        assertThat(result.best().loss()).isBetween(-0.01, 0.0);
    }

    @Test
    void twentyFailuresAtTheStartStopIt() {
        Scripted.does((point, task) -> Double.NaN);

        assertThatThrownBy(() -> sweep("concurrency=1&out=" + out, LINE))
                .isInstanceOf(SweepFailedException.class)
                .hasMessageContainingAll("first 20 trials", "the loss is NaN");
        assertThat(out.resolve("trials.csv")).content().hasLineCount(21);
    }

    @Test
    void anUnknownTaskCostsNoTrial() {
        assertThatThrownBy(() -> template.requestBody("mpi-sweep:scroe?out=" + out, LINE))
                .cause()
                .hasMessageContainingAll("scroe", "score");

        assertThat(sweep("trials=6&out=" + out, LINE).trials()).hasSize(6).allMatch(Trial::succeeded);
    }

    @Test
    void oneRankAndOneSeedRepeatExactly() {
        String options = "mpiComponent=solo&solver=auto&trials=25&seed=";

        List<?> first = points(sweep(options + 5, LINE));

        assertThat(points(sweep(options + 5, LINE))).isEqualTo(first);
        assertThat(points(sweep(options + 6, LINE))).isNotEqualTo(first);
        assertThat(mpi.world().status().state()).isEqualTo(WorldStatus.State.IDLE);
    }

    @Test
    void moreTrialsExtendAFinishedSweepAndRunNoneAgain() {
        List<Integer> ran = new CopyOnWriteArrayList<>();
        Scripted.does((point, task) -> ran.add(Scripted.trial(task)) ? point.get("x") : null);

        SweepResult first = sweep("trials=10&out=" + out, LINE);
        SweepResult same = sweep("trials=10&out=" + out, LINE);
        SweepResult longer = sweep("trials=15&out=" + out, LINE);

        assertThat(same).isEqualTo(first);
        assertThat(longer.seed()).isEqualTo(first.seed());
        assertThat(longer.trials()).startsWith(first.trials().toArray(Trial[]::new));
        assertThat(points(longer)).doesNotHaveDuplicates();
        assertThat(ran).hasSize(15).doesNotHaveDuplicates();
    }

    @Test
    void aStoppingRouteInterruptsItsSweepWhichThenResumes() throws Exception {
        RouteBuilder.addRoutes(
                context,
                routes -> routes.from("direct:sweep").routeId("sweep").to("mpi-sweep:score?trials=12&out=" + out));
        Map<Integer, Object> stuck = stickFromTrialFive();
        CompletableFuture<Object> running = template.asyncRequestBody("direct:sweep", LINE);
        await().until(() -> stuck.size() == 4);
        assertThatThrownBy(() -> sweep("out=" + out, LINE)).hasMessageContaining("is in use");

        context.getRouteController().stopRoute("sweep", 1, TimeUnit.SECONDS);

        assertThatThrownBy(running::join).hasRootCauseInstanceOf(SweepInterruptedException.class);
        assertThat(out.resolve("trials.csv")).content().hasLineCount(6);
        Scripted.does((point, task) -> point.get("x"));
        context.getRouteController().startRoute("sweep");
        List<Trial> trials =
                template.requestBody("direct:sweep", LINE, SweepResult.class).trials();
        assertThat(trials).hasSize(12).allMatch(Trial::succeeded);
        stuck.forEach(
                (number, point) -> assertThat(trials.get(number).parameters()).isEqualTo(point));
    }

    @Test
    void trialsThatALostWorldCutShortAreNotFailures() {
        Map<Integer, Object> stuck = stickFromTrialFive();
        CompletableFuture<?> running = CompletableFuture.runAsync(() -> sweep("out=" + out, LINE));
        await().until(() -> stuck.size() == 4);

        mpi.world().close();

        assertThatThrownBy(running::join).hasCauseInstanceOf(WorldUnavailableException.class);
        Scripted.does((point, task) -> point.get("x"));
        assertThat(sweep("mpiComponent=solo&trials=9&out=" + out, LINE).trials())
                .hasSize(9)
                .allMatch(Trial::succeeded);
    }

    private static Map<Integer, Object> stickFromTrialFive() {
        Map<Integer, Object> stuck = new ConcurrentHashMap<>();
        Scripted.does((point, task) -> {
            if (Scripted.trial(task) >= 5) {
                stuck.put(Scripted.trial(task), point);
                new CountDownLatch(1).await();
            }
            return point.get("x");
        });
        return stuck;
    }

    @Test
    void aFirstPointThatMeetsTheTargetEndsItAndCancelsTheRest() {
        Scripted.does((point, task) -> point.get("x").equals(0.5) ? 0 : new CountDownLatch(1).await(1, TimeUnit.HOURS));
        SweepConfiguration configuration = SweepConfiguration.builder(
                        SearchSpace.builder().uniform("x", 0, 1).build())
                .solver("random")
                .tryFirst(Map.of("x", 0.5))
                .targetLoss(0)
                .build();

        SweepResult result = sweep("seed=1", configuration);

        assertThat(result.ending()).isEqualTo(Ending.TARGET_LOSS);
        assertThat(result.trials()).extracting(Trial::number).containsExactly(0);
        await().until(() -> mpi.world().status().running() == 0);
    }

    @Test
    void aTimeBudgetEndsASweepThatHasNoOther() {
        SweepResult result = sweep("timeBudget=300ms", LINE);

        assertThat(result.ending()).isEqualTo(Ending.TIME_BUDGET);
        assertThat(result.trials()).isNotEmpty();
    }

    @Test
    void everyTrialReachesTheEndpointEvenIfThatFails() throws Exception {
        List<Object> received = new CopyOnWriteArrayList<>();
        RouteBuilder.addRoutes(
                context,
                routes -> routes.from("direct:trials")
                        .errorHandler(routes.noErrorHandler())
                        .process(exchange -> received.add(exchange.getMessage().getBody()))
                        .filter(routes.header(SweepHeaders.TRIAL).isEqualTo(3))
                        .throwException(new IllegalStateException("the dashboard is down")));

        SweepResult result = sweep("trials=20&trialEndpoint=direct:trials", LINE);

        assertThat(received).hasSize(20).containsAll(result.trials());
    }

    @Test
    void trialsKeepToTheirCommunicatorAndGetTheirGroup() {
        Scripted.does((point, task) -> task.communicator().size());

        assertThat(sweep("trials=10&communicator=upper", LINE).trials()).allMatch(trial -> trial.rank() >= 2);
        assertThat(sweep("trials=10&ranksPerTask=3", LINE).trials()).allMatch(trial -> trial.loss() == 3);
        assertThatThrownBy(() -> sweep("communicator=upper&ranksPerTask=3", LINE))
                .hasMessage("ranksPerTask is 3, but communicator upper has only 2");
    }

    @Test
    void aTrialsFolderIsMadeOnlyWhenUsed() {
        Scripted.does((point, task) -> {
            if (Scripted.trial(task) == 2) {
                Files.createDirectories(Path.of(task.variables().get("trial_dir")));
            }
            return 1;
        });

        sweep("trials=5&out=" + out, LINE);

        assertThat(out.resolve("trials").toFile().list()).containsExactly("2");
    }

    @Test
    void theConfigurationComesFromTheOptionOrAnyFormOfBody() throws Exception {
        Path file = Files.writeString(out.resolve("space.yaml"), LINE);
        Map<String, Object> map = Map.of(
                "solver", "random", "hyperparameter", Map.of("x", Map.of("domain", "uniform", "data", List.of(0, 1))));
        String options = "trials=3&seed=1";

        List<?> expected = points(sweep(options + "&config=" + file, "the last step's result"));

        for (Object body : List.of(LINE, LINE.getBytes(StandardCharsets.UTF_8), file, file.toFile(), map)) {
            assertThat(points(sweep(options, body))).isEqualTo(expected);
        }
        assertThatThrownBy(() -> sweep(options, null)).hasMessageContaining("needs the option config");
    }

    @Test
    void whatIsWrongIsRefusedBeforeAnyRankStarts() throws Exception {
        Path file = Files.writeString(out.resolve("space.yaml"), LINE);
        Files.writeString(out.resolve("trials.csv"), "somebody's work");

        assertThatThrownBy(() -> RouteBuilder.addRoutes(
                        context, routes -> routes.from("direct:a").to("mpi-sweep:score?solver=grid&config=" + file)))
                .hasStackTraceContaining("parameter x: a grid needs its frequency");
        assertThatThrownBy(() -> sweep("out=" + out, LINE)).hasMessageContaining("no journal.jsonl");
        assertThatThrownBy(() -> sweep("out=" + file, LINE)).hasMessageContaining("is a file");
        assertThatThrownBy(() -> sweep("communicator=lower", LINE)).isInstanceOf(InvalidInputException.class);
        assertThat(mpi.world().status().state()).isEqualTo(WorldStatus.State.IDLE);
    }

    @Test
    void aFolderFromAHeaderStaysBelowOut() {
        String uri = "mpi-sweep:score?trials=2&out=" + out.resolve("runs");

        template.requestBodyAndHeader(uri, LINE, SweepHeaders.FOLDER, "monday");

        assertThat(out.resolve("runs/monday/best.json")).exists();
        for (String outside : List.of("a/../../beside", out.resolve("beside").toString())) {
            assertThatThrownBy(() -> template.requestBodyAndHeader(uri, LINE, SweepHeaders.FOLDER, outside))
                    .hasCauseInstanceOf(InvalidInputException.class);
        }
        assertThat(out.resolve("beside")).doesNotExist();
    }

    private static List<?> points(SweepResult result) {
        return result.trials().stream().map(Trial::parameters).toList();
    }
}
