package io.github.camelmpi.it.component;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.PayloadException;
import io.github.camelmpi.api.Reduction;
import io.github.camelmpi.api.TaskFailedException;
import io.github.camelmpi.component.MpiHeaders;
import io.github.camelmpi.it.component.Tasks.Point;
import io.github.camelmpi.world.Outcome;
import io.github.camelmpi.world.WorldConfiguration;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScatterAndAllTest extends OnBothLaunchers {

    /** Not commutative: the result spells out the order. */
    static final class Spell implements Reduction<String> {
        @Override
        public String combine(String left, String right) {
            return left + right;
        }
    }

    static final class Farthest implements Reduction<Point> {
        @Override
        public Point combine(Point left, Point right) {
            return Math.hypot(right.x(), right.y()) > Math.hypot(left.x(), left.y()) ? right : left;
        }
    }

    @Test
    void everyKindOfSequenceIsScattered() throws Exception {
        List<Object> bodies = List.of(
                List.of(1, 2, 3),
                new Integer[] {1, 2, 3},
                new int[] {1, 2, 3},
                new long[] {1, 2, 3},
                new short[] {1, 2, 3},
                List.of(1, 2, 3).iterator(),
                Stream.of(1, 2, 3),
                IntStream.rangeClosed(1, 3),
                "[1, 2, 3]",
                new ByteArrayInputStream("[1, 2, 3]".getBytes(UTF_8)));

        for (Object body : bodies) {
            assertThat(camel.request("mpi:scatter:square", body)).as("%s", body).isEqualTo(List.of(1L, 4L, 9L));
        }
        assertThat(camel.request("mpi:scatter:square", List.of())).isEqualTo(List.of());
    }

    @Test
    void resultsKeepTheInputsOrderAndItsNulls() throws Exception {
        List<Integer> input =
                IntStream.range(0, 100_000).mapToObj(i -> i % 7 == 0 ? null : i).toList();

        Message reply = camel.exchange("mpi:scatter:echo", input, Map.of()).getMessage();

        assertThat(reply.getBody()).isEqualTo(input);
        assertThat(reply.getHeader(MpiHeaders.COUNT)).isEqualTo(100_000L);
    }

    @Test
    void aBodyWithoutElementsIsRefusedByItsType() {
        for (Object body : List.of(7, Map.of("a", 1), "seven", "", "{\"a\": 1}", "[1, 2", "null")) {
            assertThatThrownBy(() -> camel.request("mpi:scatter:echo", body), "%s", body)
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContainingAll(body.getClass().getName(), "expected a list");
        }
        assertThatThrownBy(() -> camel.request("mpi:scatter:echo", null)).hasMessageContaining("the body is null");
    }

    @Test
    void aFailureEndsTheScatterThoughAnEarlierElementStillRuns() {
        AtomicBoolean closed = new AtomicBoolean();
        Stream<Object> body = Stream.<Object>of(gate.input(), -1).onClose(() -> closed.set(true));

        assertThatThrownBy(() -> camel.request("mpi:scatter:pass", body)).hasMessageContaining("negative");
        assertThat(closed).isTrue();
    }

    @Test
    void aSourceThatThrowsFailsTheExchange() {
        Stream<Integer> broken = Stream.of(1, 0).map(number -> 1 / number);

        assertThatThrownBy(() -> camel.request("mpi:scatter:echo", broken)).isInstanceOf(ArithmeticException.class);
    }

    @Test
    void withoutFailFastEveryElementHasItsOutcome() throws Exception {
        Message reply = camel.exchange(
                        "mpi:scatter:square?failFast=false&resultType=java.lang.Integer",
                        List.of(2, -1, new Object(), 1_000_000, 3),
                        Map.of())
                .getMessage();

        Outcome[] outcomes = ((List<?>) reply.getBody()).toArray(Outcome[]::new);
        assertThat(outcomes[0].get()).isEqualTo(4);
        assertThatThrownBy(outcomes[1]::get).isInstanceOf(TaskFailedException.class);
        assertThatThrownBy(outcomes[2]::get).hasMessageContaining("java.lang.Object");
        assertThatThrownBy(outcomes[3]::get).isInstanceOf(PayloadException.class);
        assertThat(outcomes[4].get()).isEqualTo(9);
        assertThat(reply.getHeader(MpiHeaders.FAILURES)).isEqualTo(3L);
    }

    @Test
    void aSplitterGetsStreamedResultsInInputOrder() throws Exception {
        List<Object> seen = splitInto("mpi:scatter:echo?stream=input");
        List<Integer> input = IntStream.range(0, 5_000).boxed().toList();

        camel.request("direct:in", input.stream());

        assertThat(seen).isEqualTo(input);
    }

    @Test
    void resultsStreamedAsTheyFinishOvertakeASlowOne() throws Exception {
        List<Object> seen = splitInto("mpi:scatter:pass?stream=completion");

        Future<Object> reply = camel.template().asyncRequestBody("direct:in", List.of(gate.input(), 1, 2));
        await().atMost(Routing.PATIENCE).until(() -> !seen.isEmpty());
        gate.open();

        assertThat(reply).succeedsWithin(Routing.PATIENCE);
        assertThat(seen).containsExactlyInAnyOrder(1, 2, "passed").endsWith("passed");
    }

    @Test
    void aFailureInAStreamFailsTheExchangeAfterTheResultsBeforeIt() throws Exception {
        List<Object> seen = splitInto("mpi:scatter:square?stream=input");

        assertThatThrownBy(() -> camel.request("direct:in", List.of(1, 2, 3, -1, 4)))
                .hasStackTraceContaining("no squares");
        assertThat(seen).startsWith(1L, 4L).doesNotContain(16L);
    }

    @Test
    void anEndlessSourceIsReadOnlyAWindowAheadAndClosedWithItsReader() throws Exception {
        AtomicLong taken = new AtomicLong();
        AtomicBoolean closed = new AtomicBoolean();
        camel.add(r -> r.from("direct:in").to("mpi:scatter:echo?stream=input").process(exchange -> {
            Iterator<?> results = exchange.getMessage().getBody(Iterator.class);
            exchange.getMessage().setBody(List.of(results.next(), results.next()));
        }));

        Object reply = camel.request(
                "direct:in", Stream.generate(taken::getAndIncrement).onClose(() -> closed.set(true)));

        assertThat(reply).isEqualTo(List.of(0L, 1L));
        assertThat(taken).hasValueLessThanOrEqualTo(new WorldConfiguration().getMaxInFlight() + 2L);
        await().atMost(Routing.PATIENCE).untilTrue(closed);
    }

    @ParameterizedTest
    @ValueSource(strings = {"mpi:scatter:pass", "direct:in", "mpi:all:pass"})
    void cancellingInterruptsEveryRankAndFailsTheExchange(String uri) throws Exception {
        splitInto("mpi:scatter:pass?stream=input");
        Object body = uri.contains("all") ? gate.input() : Collections.nCopies(10, gate.input());
        Future<Exchange> reply = camel.template()
                .asyncSend(uri, exchange -> exchange.getMessage().setBody(body));
        gate.awaitArrivals(Tasks.RANKS);

        assertThat(camel.request("mpi:cancel:pass", null)).isEqualTo(1);

        assertThat(reply.get().getException())
                .hasStackTraceContaining("WorkCancelledException: task pass was cancelled");
        gate.awaitInterrupts(Tasks.RANKS);
        assertThat(camel.request("mpi:all:whoAmI", "x")).isEqualTo(List.of(0, 1, 2));
    }

    @Test
    void allRunsOnEveryRankOfItsCommunicatorInOrder() throws Exception {
        Message reply = camel.exchange("mpi:all:whoAmI?communicator=pair", "x", Map.of())
                .getMessage();

        assertThat(reply.getBody()).isEqualTo(List.of(1, 2));
        assertThat(reply.getHeaders()).containsEntry(MpiHeaders.SIZE, 2).containsEntry("speaker", 1);
    }

    @Test
    void oneFailingRankFailsAllWithItsCause() {
        assertThatThrownBy(() -> camel.request("mpi:all:whoAmI", 1))
                .isInstanceOf(TaskFailedException.class)
                .hasMessageContainingAll("rank 1", "not me");
    }

    @Test
    void builtInReductionsFoldTheResults() throws Exception {
        assertThat(camel.request("mpi:all:whoAmI?reduce=max", "x")).isEqualTo(2);
        assertThat(camel.request("mpi:scatter:square?reduce=sum", IntStream.rangeClosed(1, 1000)))
                .isEqualTo(333_833_500L);
        assertThat(camel.request("mpi:scatter:echo?reduce=mean", List.of(1, 2))).isEqualTo(1.5);
        assertThat(camel.request("mpi:all:echo?reduce=sum", new double[] {1, 2}))
                .isEqualTo(new double[] {3, 6});
    }

    @Test
    void aReductionBeanGetsItsOwnTypeInOrder() throws Exception {
        camel.context().getRegistry().bind("spell", new Spell());
        camel.context().getRegistry().bind("farthest", new Farthest());
        List<String> words = IntStream.range(0, 2_000).mapToObj(i -> i + " ").toList();

        assertThat(camel.request("mpi:all:whoAmI?reduce=spell", "x")).isEqualTo("012");
        assertThat(camel.request("mpi:scatter:echo?reduce=#spell", words)).isEqualTo(String.join("", words));
        assertThat(camel.request("mpi:scatter:mirror?reduce=#bean:farthest", List.of(new Point(1, 0), new Point(0, 5))))
                .isEqualTo(new Point(5, 0));
    }

    @Test
    void nothingAndNullCannotBeReduced() {
        assertThatThrownBy(() -> camel.request("mpi:scatter:echo?reduce=sum", List.of()))
                .hasMessageContaining("no elements");
        assertThatThrownBy(() -> camel.request("mpi:scatter:echo?reduce=sum", Arrays.asList(1, null)))
                .hasMessageContaining("result 1, which is null");
    }

    private List<Object> splitInto(String scatter) throws Exception {
        List<Object> seen = Collections.synchronizedList(new ArrayList<>());
        camel.add(r -> r.from("direct:in")
                .to(scatter)
                .split(r.body())
                .streaming()
                .process(exchange -> seen.add(exchange.getMessage().getBody())));
        return seen;
    }
}
