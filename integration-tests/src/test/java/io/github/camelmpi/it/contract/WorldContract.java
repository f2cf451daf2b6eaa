package io.github.camelmpi.it.contract;

import static io.github.camelmpi.it.contract.Step.SPEC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.PayloadException;
import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.api.TaskFailedException;
import io.github.camelmpi.api.TaskTimeoutException;
import io.github.camelmpi.world.GroupRun;
import io.github.camelmpi.world.Outcome;
import io.github.camelmpi.world.Scatter;
import io.github.camelmpi.world.TaskSpec;
import io.github.camelmpi.world.World;
import io.github.camelmpi.world.WorldConfiguration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** What every world does, whatever its launcher and transport. A subclass says which. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class WorldContract {

    static final int RANKS = 3;
    private static final int WINDOW = 500;
    private static final int PAYLOAD_LIMIT = 20_000_000;
    private static final TaskSpec ECHO = TaskSpec.of("echo");

    World world;

    record Probe(String name, double[] position) {}

    static final class Lift implements Task<Probe, Probe> {
        @Override
        public Probe run(Probe probe, TaskContext context) {
            return new Probe(probe.name(), new double[] {probe.position()[0], probe.position()[1] + 1});
        }
    }

    /** Chooses the launcher and the transport. */
    protected abstract void configure(WorldConfiguration configuration) throws Exception;

    static WorldConfiguration configuration() {
        WorldConfiguration configuration = new WorldConfiguration();
        configuration.setRanks(RANKS);
        configuration.setTasks(Map.of("step", Step.class.getName(), "lift", Lift.class.getName()));
        configuration.setTaskProperties(Map.of("model", "large"));
        configuration.setCommunicators(Map.of("pair", "2,1"));
        configuration.setMaxInFlight(WINDOW);
        configuration.setMaxPayloadBytes(PAYLOAD_LIMIT);
        configuration.setInterruptTimeout(Duration.ofMinutes(1));
        return configuration;
    }

    @BeforeAll
    void launch() throws Exception {
        WorldConfiguration configuration = configuration();
        configure(configuration);
        world = World.create(configuration);
        world.start();
    }

    @AfterAll
    void stop() {
        if (world != null) {
            world.close();
        }
    }

    @Test
    void echoReturnsAnyUntypedValueUnchangedFromEveryRank() {
        List<Object> value = Arrays.asList(
                null, true, (byte) 1, 'µ', 2L, -0.0f, Double.NaN, "größe", new long[] {3}, Map.of(4, List.of()));
        assertThat(world.all(ECHO, value).await())
                .hasSize(RANKS)
                .allMatch(copy -> Arrays.deepEquals(value.toArray(), ((List<?>) copy).toArray()));
    }

    @Test
    void aPayloadOfManyMessagesArrivesWholeOnEveryRank() {
        double[] large = new Random(1).doubles(1_500_000).toArray();
        assertThat(world.all(ECHO, large).await()).allMatch(copy -> Arrays.equals(large, (double[]) copy));
    }

    /** Their arrays are used again, so a payload that was released too soon would show another's bytes. */
    @Test
    void largePayloadsAmongSmallOnesNeverMix() {
        List<byte[]> inputs = IntStream.range(0, 120)
                .mapToObj(index -> {
                    byte[] bytes = new byte[index % 3 == 0 ? index : (1 << 20) + 1_000 * index];
                    new Random(index).nextBytes(bytes);
                    return bytes;
                })
                .toList();
        List<CompletableFuture<Outcome>> submitted = inputs.stream()
                .limit(30)
                .map(input -> world.submit(ECHO, input))
                .toList();

        try (Scatter scatter = world.scatter(ECHO, inputs.iterator(), Scatter.Order.INPUT)) {
            inputs.forEach(input -> assertThat(
                            Arrays.mismatch(input, (byte[]) scatter.next().get()))
                    .isEqualTo(-1));
        }
        for (int index = 0; index < submitted.size(); index++) {
            assertThat(Arrays.mismatch(inputs.get(index), (byte[])
                            submitted.get(index).join().get()))
                    .isEqualTo(-1);
        }
    }

    @Test
    void recordsAndJsonTextAreBoundToTheDeclaredType() {
        TaskSpec lift = TaskSpec.of("lift");
        Probe lifted =
                world.submit(lift, new Probe("a", new double[] {1, 2})).join().get(Probe.class);
        assertThat(lifted.position()).containsExactly(1, 3);
        assertThat(world.submit(lift, "{\"name\":\"b\",\"position\":[0,0]}")
                        .join()
                        .get(Probe.class)
                        .name())
                .isEqualTo("b");
        assertThatThrownBy(world.submit(lift, Map.of("position", "here")).join()::get)
                .hasMessageContainingAll("position", "Probe");
    }

    @Test
    void aTaskThatThrowsFailsAloneWithItsRankHostAndTrace() {
        Outcome outcome = world.submit(SPEC, Step.of("throw", "no luck")).join();
        String host = world.status().ranks().get(outcome.rank()).host();
        assertThatThrownBy(outcome::get)
                .isInstanceOf(TaskFailedException.class)
                .hasMessageContainingAll("task step", "rank " + outcome.rank(), host, "OnlyHereException: no luck")
                .hasStackTraceContaining("Step.run(Step.java:");
        assertThat(outcome.attempt()).isEqualTo(1);
        assertThat(world.submit(ECHO, 1).join().get()).isEqualTo(1);
    }

    @Test
    void aFailureIsRetriedOnlyWhenAskedFor() {
        Outcome outcome = world.submit(SPEC.withFailureRetries(1), Step.of("onAttempt", 1, Step.of("throw", "once")))
                .join();
        assertThat(outcome.get()).isEqualTo("spared");
        assertThat(outcome.attempt()).isEqualTo(2);
    }

    @Test
    void aRetriedGroupTaskHearsNothingOfItsFailedAttempt() {
        List<Object> failsOnce = Step.of("then", Step.of("onAttempt", 1, Step.of("throw", "once")), Step.of("sum"));
        Outcome outcome = world.submit(SPEC.withRanksPerTask(RANKS).withFailureRetries(1), failsOnce)
                .join();
        assertThat(outcome.get()).isEqualTo(6);
    }

    @Test
    void anUnknownTaskNamesTheKnownOnes() {
        assertThatThrownBy(world.submit(TaskSpec.of("ecko"), 1).join()::get)
                .hasMessageContainingAll("unknown task \"ecko\"", "echo", "lift", "step");
    }

    @Test
    void whatCannotTravelIsRefusedNamingTheTypeOrTheLimit() {
        assertThatThrownBy(() -> world.submit(ECHO, List.of(Path.of("x"))))
                .isInstanceOf(PayloadException.class)
                .hasMessageContaining("Path");
        assertThatThrownBy(() -> world.submit(ECHO, new byte[PAYLOAD_LIMIT]))
                .hasMessageContainingAll("" + PAYLOAD_LIMIT, "maxPayloadBytes");
        assertThatThrownBy(world.submit(SPEC, Step.of("unsendable")).join()::get)
                .hasMessageContainingAll("result cannot be sent", "java.lang.Thread");
        assertThatThrownBy(world.submit(SPEC, Step.of("bytes", PAYLOAD_LIMIT)).join()::get)
                .hasMessageContaining("maxPayloadBytes");
    }

    @Test
    void headersVariablesAndProgressTravel() {
        List<String> heard = new CopyOnWriteArrayList<>();
        TaskSpec spec = SPEC.withHeaders(Map.of("user", 7))
                .withVariables(Map.of("trial", "3"))
                .withProgressListener((rank, done, total) -> heard.add(done + "/" + total));
        Outcome.Success outcome =
                (Outcome.Success) world.submit(spec, Step.of("then", Step.of("progress"), Step.of("headers")))
                        .join();
        assertThat(outcome.value()).isEqualTo(Map.of("trial", "3"));
        assertThat(outcome.headers()).isEqualTo(Map.of("seen", Map.of("user", 7)));
        assertThat(heard).containsExactly("3/4");
    }

    @Test
    void scatterGivesEveryOutcomeInInputOrder() {
        List<Outcome> outcomes =
                read(world.scatter(ECHO, IntStream.range(0, 20_000).iterator(), Scatter.Order.INPUT));
        assertThat(outcomes.stream().map(Outcome::get))
                .isEqualTo(IntStream.range(0, 20_000).boxed().toList());
        assertThat(read(world.scatter(ECHO, Collections.emptyIterator(), Scatter.Order.INPUT)))
                .isEmpty();
    }

    @Test
    void anElementThatCannotTravelFailsAloneAndASourceThatThrowsEndsTheScatter() {
        Iterator<Object> source = Stream.of(1, Path.of("x"), 3, "end")
                .<Object>map(element -> element.equals("end") ? List.of().get(0) : element)
                .iterator();
        try (Scatter scatter = world.scatter(ECHO, source, Scatter.Order.INPUT)) {
            assertThat(scatter.next().get()).isEqualTo(1);
            assertThatThrownBy(scatter.next()::get).isInstanceOf(PayloadException.class);
            assertThat(scatter.next().get()).isEqualTo(3);
            assertThatThrownBy(scatter::hasNext).isInstanceOf(IndexOutOfBoundsException.class);
        }
    }

    @Test
    void aSlowTaskHoldsBackNoOther(@TempDir Path folder) throws IOException {
        Path gate = folder.resolve("gate");
        Iterator<?> inputs = IntStream.range(0, 3_000)
                .mapToObj(i -> i == 1_000 || i == 1_001 ? Step.of("await", gate) : Step.of("value", i))
                .iterator();
        try (Scatter scatter = world.scatter(SPEC, inputs, Scatter.Order.COMPLETION)) {
            for (int quick = 0; quick < 2_998; quick++) {
                assertThat(scatter.next().get()).isInstanceOf(Integer.class);
            }
            Files.createFile(gate);
            assertThat(read(scatter)).extracting(Outcome::index).containsExactlyInAnyOrder(1_000L, 1_001L);
        }
    }

    @Test
    void anEndlessSourceIsTakenOnlyAsFarAsTheWindow() {
        AtomicInteger taken = new AtomicInteger();
        try (Scatter scatter =
                world.scatter(ECHO, Stream.generate(taken::getAndIncrement).iterator(), Scatter.Order.INPUT)) {
            assertThat(scatter.next().get()).isEqualTo(0);
            until(() -> taken.get() >= WINDOW
                    && world.status().queued() + world.status().running() == 0);
            assertThat(taken.get()).isLessThanOrEqualTo(WINDOW + 1);
            for (int i = 1; i < 5 * WINDOW; i++) {
                assertThat(scatter.next().get()).isEqualTo(i);
            }
        }
    }

    @Test
    void everyRankTakesWorkAndProducersWaitAtMaxInFlight(@TempDir Path folder) throws Exception {
        Path gate = folder.resolve("gate");
        List<CompletableFuture<Outcome>> futures = new CopyOnWriteArrayList<>();
        Thread producer = new Thread(() ->
                IntStream.rangeClosed(0, WINDOW).forEach(i -> futures.add(world.submit(SPEC, Step.of("await", gate)))));
        producer.start();
        until(() -> futures.size() == WINDOW
                && producer.getState() == Thread.State.WAITING
                && world.status().running() == RANKS);
        Files.createFile(gate);
        producer.join();
        assertThat(futures.stream().map(future -> future.join().rank()).distinct())
                .containsOnly(0, 1, 2);
    }

    @Test
    void allRunsOnceOnEveryRankWhichKeepsItsState() {
        assertThat(world.all(SPEC, Step.of("rank")).await()).containsExactly(0, 1, 2);
        assertThat(world.all(SPEC, Step.of("starts")).await()).containsExactly(1, 1, 1);
        assertThat(world.all(SPEC, Step.of("property", "model")).await()).containsOnly("large");
        assertThat(world.all(SPEC, Step.of("sum")).await()).containsExactly(6, 6, 6);
        assertThat(world.each(ECHO, List.of("a", "b", "c")).await()).containsExactly("a", "b", "c");
    }

    @Test
    void concurrentCallsRunInOneOrderOnEveryRankAndAreNotStarved() {
        try (Scatter endless = world.scatter(ECHO, Stream.generate(() -> 0).iterator(), Scatter.Order.COMPLETION)) {
            new Thread(() -> {
                        while (endless.hasNext()) {
                            endless.next();
                        }
                    })
                    .start();
            IntStream.range(0, 40)
                    .parallel()
                    .mapToObj(i -> world.all(SPEC, Step.of("remember", i)))
                    .toList()
                    .forEach(GroupRun::await);
        }
        List<Object> orders = world.all(SPEC, Step.of("recall")).await();
        assertThat((List<?>) orders.get(0)).hasSize(40);
        assertThat(orders).containsOnly(orders.get(0));
    }

    @Test
    void eachRankHasItsOwnFutureAndTheListCarriesTheFirstCause() {
        GroupRun run =
                world.all(SPEC, Step.of("then", Step.of("onRank", 2, Step.of("throw", "first")), Step.of("sum")));
        assertThatThrownBy(run::await).hasMessageContainingAll("rank 2", "first");
        assertThat(world.all(SPEC, Step.of("sum")).await()).containsOnly(6);

        run = world.all(SPEC, Step.of("onRank", 1, Step.of("throw", "alone")));
        assertThat(run.outcomes().get(0).join().get()).isEqualTo("elsewhere");
        assertThatThrownBy(run.outcomes().get(1).join()::get).hasMessageContaining("alone");
    }

    @Test
    void workOnACommunicatorTouchesOnlyItsRanks(@TempDir Path folder) throws IOException {
        Path gate = folder.resolve("gate");
        world.declare("first", List.of(0));
        CompletableFuture<Outcome> blocker = world.submit(SPEC.withCommunicator("first"), Step.of("await", gate));
        TaskSpec onPair = SPEC.withCommunicator("pair");
        assertThat(world.all(onPair, Step.of("rank")).await()).containsExactly(2, 1);
        assertThat(world.all(onPair, Step.of("sum")).await()).containsExactly(5, 5);
        Files.createFile(gate);
        assertThat(blocker.join().rank()).isZero();
        assertThat(read(world.scatter(
                        onPair, Collections.nCopies(200, Step.of("rank")).iterator(), Scatter.Order.INPUT)))
                .extracting(Outcome::get)
                .doesNotContain(0);
        assertThatThrownBy(() -> world.all(SPEC.withCommunicator("pear"), null))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("pear", "pair");
    }

    @Test
    void eachTaskCanHaveItsOwnGroupAndTheSpareRankStaysFree(@TempDir Path folder) throws IOException {
        Path gate = folder.resolve("gate");
        List<CompletableFuture<Outcome>> groups = Stream.generate(() -> world.submit(
                        SPEC.withRanksPerTask(2),
                        Step.of("then", Step.of("await", gate), Step.of("sum"), Step.of("members"))))
                .limit(3)
                .toList();
        assertThat(world.submit(ECHO, "spare").join().get()).isEqualTo("spare");
        Files.createFile(gate);
        assertThat(groups)
                .allSatisfy(group -> assertThat((List<?>) group.join().get()).hasSize(2));
        assertThatThrownBy(() -> world.submit(SPEC.withRanksPerTask(4), null)).hasMessageContaining("only 3");
    }

    @Test
    void aTimeoutInterruptsTheTaskAndCountsFromItsStart(@TempDir Path folder) throws IOException {
        Path gate = folder.resolve("gate");
        GroupRun blockers = world.all(SPEC, Step.of("await", gate));
        until(() -> world.status().running() == RANKS);
        CompletableFuture<Outcome> queued = world.submit(ECHO.withTimeout(Duration.ofSeconds(1)), "in time");
        await().during(Duration.ofMillis(1_100)).atMost(Duration.ofMinutes(1)).until(() -> !queued.isDone());
        Files.createFile(gate);
        blockers.await();
        assertThat(queued.join().get()).isEqualTo("in time");

        Outcome late = world.submit(SPEC.withTimeout(Duration.ofMillis(100)), Step.of("await", folder.resolve("never")))
                .join();
        assertThatThrownBy(late::get)
                .isInstanceOf(TaskTimeoutException.class)
                .hasMessageContainingAll("task step on rank", "0.1 s");
    }

    @Test
    void cancellingWorksOnQueuedAndRunningTasks(@TempDir Path folder) {
        Path marks = folder.resolve("marks");
        List<Object> endless = Step.of("then", Step.of("mark", marks), Step.of("await", folder.resolve("never")));
        GroupRun running = world.all(SPEC, endless);
        until(() -> Step.marks(marks).size() == RANKS);
        world.submit(SPEC, endless).cancel(true);
        running.results().cancel(true);
        assertThat(world.all(SPEC, Step.of("sum")).await()).containsOnly(6);
        assertThat(Step.marks(marks)).hasSize(RANKS);

        CompletableFuture<Outcome> single = world.submit(SPEC, endless);
        until(() -> Step.marks(marks).size() == RANKS + 1);
        single.cancel(true);
        try (Scatter scatter =
                world.scatter(SPEC, Stream.generate(() -> endless).iterator(), Scatter.Order.INPUT)) {
            until(() -> Step.marks(marks).size() == 2 * RANKS + 1);
        }
        assertThat(world.all(SPEC, Step.of("sum")).await()).containsOnly(6);
    }

    private static List<Outcome> read(Scatter scatter) {
        try (scatter) {
            List<Outcome> outcomes = new ArrayList<>();
            scatter.forEachRemaining(outcomes::add);
            return outcomes;
        }
    }

    /** Waits for a condition under a generous deadline. */
    public static void until(Callable<Boolean> condition) {
        await().atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofMillis(10))
                .until(condition);
    }
}
