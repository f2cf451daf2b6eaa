package io.github.camelmpi.it.component;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.github.camelmpi.api.TaskFailedException;
import io.github.camelmpi.api.WorkCancelledException;
import io.github.camelmpi.component.MpiHeaders;
import io.github.camelmpi.component.TaskProgress;
import io.github.camelmpi.it.hdf5.H5py;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.camel.Exchange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code mpi:scatter} with {@code out}, and its outcomes as rows of a file. */
class ScatterFolderTest extends OnBothLaunchers {
    @TempDir
    Path folder;

    @Test
    void aRedeliveredMessageRecomputesNothingAndGetsTheSameValues() throws Exception {
        List<Object> values = Arrays.asList(
                1, 1L, 0.1f, "1", null, new double[] {0.1}, Map.of("at", Instant.EPOCH), new BigDecimal("3.10"));
        String uri = "mpi:scatter:echo?directory=" + folder + "&out=${header.job}";
        Exchange first = camel.exchange(uri, values, Map.of("job", "a", "JMSRedelivered", false));
        long completed = world.status().completed();
        Exchange again = camel.exchange(uri, values, Map.of("job", "a", "JMSRedelivered", true));

        assertThat(first.getMessage().getBody(List.class).toArray()).isEqualTo(values.toArray());
        assertThat(again.getMessage().getBody(List.class).toArray()).isEqualTo(values.toArray());
        assertThat(world.status().completed()).isEqualTo(completed);
        assertThat(folder.resolve("a/results.csv"))
                .content()
                .hasLineCount(values.size() + 1)
                .contains("input,input_at,result,result_at");
        assertThat(camel.exchange(uri, values, Map.of("job", "../b")).getException())
                .hasMessageContaining("outside");
    }

    @Test
    void progressNamesTheElementAlsoAfterAResume() throws Exception {
        List<Long> told = new CopyOnWriteArrayList<>();
        camel.add(r -> r.from("direct:progress")
                .process(exchange -> told.add(
                        exchange.getMessage().getBody(TaskProgress.class).index())));
        gate.open();
        String uri = "mpi:scatter:halfWay?out=" + folder;
        camel.request(uri, List.of(gate.input(), gate.input()));
        camel.request(uri + "&progressEndpoint=direct:progress", Collections.nCopies(3, gate.input()));
        await().atMost(Routing.PATIENCE).until(() -> !told.isEmpty());
        assertThat(told).containsOnly(2L);
    }

    @Test
    void anotherApplicationHeaderMakesAnotherTask() throws Exception {
        for (int scale = 1; scale <= 2; scale++) {
            Exchange reply =
                    camel.exchange("mpi:scatter:swapHeaders?out=" + folder, List.of(Map.of()), Map.of("scale", scale));
            assertThat(reply.getMessage().getBody()).isEqualTo(List.of(Map.of("scale", scale)));
        }
    }

    @Test
    void aStoredFailureKeepsItsClassAndItsTraceUntilItIsRetried() throws Exception {
        String uri = "mpi:scatter:thirdTimeLucky?out=" + folder;
        for (String options : List.of("", "&failureRetries=2")) {
            assertThatThrownBy(() -> camel.request(uri + options, List.of(1)))
                    .isInstanceOf(TaskFailedException.class)
                    .hasMessageEndingWith("java.io.IOException: try 1")
                    .hasStackTraceContaining("ThirdTimeLucky.run");
        }
        assertThat(camel.request(uri + "&failureRetries=2&retryFailed=true", List.of(1)))
                .isEqualTo(List.of("lucky"));
    }

    @Test
    void exchangesThatShareAFolderTakeTurnsAndACancelledOneLeavesItFree() throws Exception {
        String uri = "mpi:scatter:pass?out=" + folder;
        CompletableFuture<Exchange> first = camel.send(uri, List.of(gate.input()), Map.of(MpiHeaders.KEY, "first"));
        gate.awaitArrivals(1);
        CompletableFuture<Exchange> second = camel.send(uri, List.of(5, gate.input()));
        camel.exchange("mpi:cancel", null, Map.of(MpiHeaders.KEY, "first"));
        gate.awaitArrivals(2);
        gate.open();
        assertThat(Routing.await(first).getException()).isInstanceOf(WorkCancelledException.class);
        assertThat(Routing.await(second).getMessage().getBody()).isEqualTo(List.of(5, "passed"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "&stream=input"})
    void outcomesGoStraightIntoAFileFailuresIncluded(String options) throws Exception {
        Path file = folder.resolve("points.h5");
        camel.add(r -> r.from("direct:in")
                .to("mpi:scatter:mirror?failFast=false" + options)
                .to("mpi:write?textWidth=20&file=" + file));
        camel.request("direct:in", List.of("no point", new Tasks.Point(1, 2), "nor this"));
        H5py.check(file, """
            same(f['index'], [0, 1, 2], 'i8')
            assert list(f['status'].asstr()) == ['failed', 'ok', 'failed']
            assert [len(text) for text in f['error'].asstr()] == [20, 0, 20]
            same(f['result/x'], [np.nan, 2, np.nan], 'f8')
            """);
    }
}
