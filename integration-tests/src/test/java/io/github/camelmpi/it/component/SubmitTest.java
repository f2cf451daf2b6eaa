package io.github.camelmpi.it.component;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.github.camelmpi.api.PayloadException;
import io.github.camelmpi.api.TaskFailedException;
import io.github.camelmpi.api.TaskTimeoutException;
import io.github.camelmpi.api.WorkCancelledException;
import io.github.camelmpi.component.MpiHeaders;
import io.github.camelmpi.it.component.Tasks.Point;
import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.support.DefaultExchange;
import org.apache.camel.support.DefaultHeaderFilterStrategy;
import org.apache.camel.support.SynchronizationAdapter;
import org.apache.camel.support.TypeConverterSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SubmitTest extends OnBothLaunchers {

    @Test
    void theResultBecomesTheBodyAndHeadersSayWhereItRan() throws Exception {
        Message reply = camel.exchange("mpi:submit:whoAmI", "x", Map.of()).getMessage();

        assertThat(reply.getBody(Integer.class))
                .isBetween(0, Tasks.RANKS - 1)
                .isEqualTo(reply.getHeader(MpiHeaders.RANK));
        assertThat(reply.getHeader(MpiHeaders.ATTEMPT)).isEqualTo(1);
        assertThat(reply.getHeader(MpiHeaders.HOST, String.class)).isNotEmpty();
    }

    @Test
    void aNullBodyComesBackAsNull() throws Exception {
        assertThat(camel.request("mpi:submit:echo", null)).isNull();
    }

    @Test
    void aRecordOrItsJsonIsBoundOnTheRankAndTheResultOnTheHost() throws Exception {
        String uri = "mpi:submit:mirror?resultType=" + Point.class.getName();

        assertThat(camel.request(uri, new Point(1, 2))).isEqualTo(new Point(2, 1));
        assertThat(camel.request(uri, "{\"x\": 3, \"y\": 4}")).isEqualTo(new Point(4, 3));
        assertThat(camel.request("mpi:submit:mirror", new Point(1, 2))).isEqualTo(Map.of("x", 2.0, "y", 1.0));
    }

    @Test
    void streamsFilesAndBuffersTravelAsTheirContent() throws Exception {
        byte[] bytes = "grüße".getBytes(UTF_8);
        Path file = Files.write(gate.folder().resolve("in.txt"), bytes);

        for (Object body : List.of(new ByteArrayInputStream(bytes), file, file.toFile(), ByteBuffer.wrap(bytes))) {
            assertThat(camel.request("mpi:submit:echo", body)).as("%s", body).isEqualTo(bytes);
        }
        assertThat(camel.request("mpi:submit:echo", new StringReader("grüße"))).isEqualTo("grüße");
        assertThat(camel.request("mpi:submit:echo", new StringBuilder("grüße"))).isEqualTo("grüße");
    }

    @Test
    void aFileFromTheFileComponentIsTheTasksInput() throws Exception {
        Files.writeString(gate.folder().resolve("point.json"), "{\"x\": 5, \"y\": 6}");
        CompletableFuture<Object> result = new CompletableFuture<>();
        camel.add(r -> r.from("file:" + gate.folder() + "?noop=true&initialDelay=0")
                .to("mpi:submit:mirror")
                .process(exchange -> result.complete(exchange.getMessage().getBody())));

        assertThat(result).succeedsWithin(Routing.PATIENCE).isEqualTo(Map.of("x", 6.0, "y", 5.0));
    }

    @Test
    void anApplicationsOwnConverterIsUsed() throws Exception {
        camel.context()
                .getTypeConverterRegistry()
                .addTypeConverter(String.class, Locale.class, new TypeConverterSupport() {
                    @Override
                    public <T> T convertTo(Class<T> type, Exchange exchange, Object locale) {
                        return type.cast(((Locale) locale).toLanguageTag());
                    }
                });

        assertThat(camel.request("mpi:submit:echo", Locale.UK)).isEqualTo("en-GB");
    }

    @Test
    void aBodyThatCannotTravelFailsNamingItsTypeEvenAfterItWasLogged() {
        for (Object body : List.of(new Object(), new Semaphore(1))) {
            camel.context().getTypeConverter().convertTo(String.class, body);

            assertThatThrownBy(() -> camel.request("mpi:submit:echo", body))
                    .isInstanceOf(PayloadException.class)
                    .hasMessageContaining(body.getClass().getName());
        }
    }

    @Test
    void aResultThatDoesNotFitTheResultTypeFailsTheExchange() {
        assertThatThrownBy(() -> camel.request("mpi:submit:echo?resultType=" + Point.class.getName(), List.of(1)))
                .isInstanceOf(PayloadException.class)
                .hasMessageContaining("Point");
    }

    @Test
    void anErrorHandlerRedeliversTheOriginalInputAndThenHandlesTheFailure() throws Exception {
        List<Object> redelivered = new CopyOnWriteArrayList<>();
        camel.add(r -> {
            r.onException(TaskFailedException.class)
                    .maximumRedeliveries(2)
                    .redeliveryDelay(0)
                    .onRedelivery(
                            exchange -> redelivered.add(exchange.getMessage().getBody()))
                    .handled(true)
                    .setBody(r.exceptionMessage());
            r.from("direct:in").to("mpi:submit:square");
        });

        assertThat(camel.request("direct:in", -3))
                .asString()
                .contains("task square failed on rank", "no squares of -3");
        assertThat(redelivered).containsExactly(-3, -3);
    }

    @Test
    void aFailureCarriesTheRanksStackTrace() {
        assertThatThrownBy(() -> camel.request("mpi:submit:square", -1))
                .isInstanceOf(TaskFailedException.class)
                .hasStackTraceContaining("Tasks$Square.run");
    }

    @Test
    void anUnknownTaskNamesTheKnownOnes() {
        assertThatThrownBy(() -> camel.request("mpi:submit:sqaure", 1))
                .hasMessageContainingAll("sqaure", "square", "echo");
    }

    @Test
    void applicationHeadersTravelBothWaysAndNoOthers() throws Exception {
        Map<String, Object> sent = Map.of(
                "order",
                17,
                "tags",
                List.of("a"),
                "cAmElFileName",
                "x",
                "Authorization",
                "Bearer x",
                "handle",
                new Point(0, 0),
                "handles",
                List.of(new Object()));
        Map<String, Object> back = Map.of("cost", 2.5, "CamelFileName", "elsewhere", MpiHeaders.RANK, 99);

        Message reply = camel.exchange("mpi:submit:swapHeaders", back, sent).getMessage();

        assertThat(reply.getBody()).isEqualTo(Map.of("order", 17, "tags", List.of("a")));
        assertThat(reply.getHeaders()).containsAllEntriesOf(sent).containsEntry("cost", 2.5);
        assertThat(reply.getHeader(MpiHeaders.RANK)).isNotEqualTo(99);
    }

    @Test
    void aHeaderFilterOfYourOwnReplacesTheDefault() throws Exception {
        DefaultHeaderFilterStrategy filter = new DefaultHeaderFilterStrategy();
        filter.setOutFilter(Set.of("order"));
        camel.context().getRegistry().bind("filter", filter);

        Exchange reply = camel.exchange(
                "mpi:submit:swapHeaders?headerFilterStrategy=#filter", Map.of(), Map.of("order", 1, "Cookie", "c"));

        assertThat(reply.getMessage().getBody()).isEqualTo(Map.of("Cookie", "c"));
    }

    @Test
    void aTaskThatRunsPastItsTimeoutIsInterrupted() {
        assertThatThrownBy(() -> camel.request("mpi:submit:pass?timeout=200ms", gate.input()))
                .isInstanceOf(TaskTimeoutException.class);
    }

    @Test
    void aTasksOwnFailureIsRetriedOnlyOnRequest() throws Exception {
        assertThatThrownBy(() -> camel.request("mpi:submit:thirdTimeLucky", 0)).hasMessageContaining("try 1");

        Message reply = camel.exchange("mpi:submit:thirdTimeLucky?failureRetries=2", 0, Map.of())
                .getMessage();
        assertThat(reply.getBody()).isEqualTo("lucky");
        assertThat(reply.getHeader(MpiHeaders.ATTEMPT)).isEqualTo(3);
    }

    @Test
    void workStaysOnItsCommunicatorAndGetsItsGroup() throws Exception {
        for (int i = 0; i < 20; i++) {
            assertThat(camel.request("mpi:submit:whoAmI?communicator=pair", "x"))
                    .isIn(1, 2);
        }
        assertThat(camel.request("mpi:submit:groupSize?ranksPerTask=2", 0)).isEqualTo(2);
    }

    @Test
    void cancellingAKeyEndsItsRunningAndQueuedWorkAndNoOther() throws Exception {
        List<CompletableFuture<Exchange>> doomed = Stream.generate(
                        () -> camel.send("mpi:submit:pass", gate.input(), Map.of(MpiHeaders.KEY, "a")))
                .limit(Tasks.RANKS + 2)
                .toList();
        gate.awaitArrivals(Tasks.RANKS);
        CompletableFuture<Exchange> other = camel.send("mpi:submit:pass", gate.input(), Map.of(MpiHeaders.KEY, "b"));

        Exchange cancelled = camel.exchange("mpi:cancel", null, Map.of(MpiHeaders.KEY, "a"));

        assertThat(cancelled.getMessage().getBody()).isEqualTo(doomed.size());
        for (CompletableFuture<Exchange> reply : doomed) {
            assertThat(Routing.await(reply).getException()).isInstanceOf(WorkCancelledException.class);
        }
        gate.awaitInterrupts(Tasks.RANKS);
        gate.open();
        assertThat(Routing.await(other).getMessage().getBody()).isEqualTo("passed");
    }

    @Test
    void cancellingNeedsAKeyOrATask() {
        assertThatThrownBy(() -> camel.request("mpi:cancel", null)).hasMessageContaining(MpiHeaders.KEY);
    }

    @Test
    void everyCallbackIsCalledOnceWhileCancellationsRaceResults() throws Exception {
        int count = 5_000;
        AtomicInteger callbacks = new AtomicInteger();
        Set<Exchange> completed = ConcurrentHashMap.newKeySet();
        Set<String> threads = ConcurrentHashMap.newKeySet();
        for (int i = 0; i < count; i++) {
            Exchange exchange = new DefaultExchange(camel.context());
            camel.producer("mpi:submit:echo").process(exchange, synchronously -> {
                threads.add(Thread.currentThread().getName());
                callbacks.incrementAndGet();
                completed.add(exchange);
            });
            if (i % 100 == 0) {
                camel.request("mpi:cancel:echo", null);
            }
        }
        await().atMost(Routing.PATIENCE).until(() -> completed.size() == count);
        camel.close();

        assertThat(callbacks).hasValue(count);
        assertThat(threads).allMatch(name -> name.endsWith("MpiResume"));
    }

    @Test
    void aSynchronousOrTransactedExchangeStaysOnItsThread() throws Exception {
        List<Thread> threads = new ArrayList<>();
        Exchange transacted = new DefaultExchange(camel.context());
        transacted.getExchangeExtension().setTransacted(true);

        camel.producer("mpi:submit:echo").process(transacted, done -> threads.add(Thread.currentThread()));
        camel.producer("mpi:submit:echo?synchronous=true")
                .process(new DefaultExchange(camel.context()), done -> threads.add(Thread.currentThread()));

        assertThat(threads).containsExactly(Thread.currentThread(), Thread.currentThread());
    }

    @Test
    void theFileConsumersOneThreadFillsEveryRankAndMovesAFileOnlyAfterItsResult(@TempDir Path inbox) throws Exception {
        for (int i = 0; i < Tasks.RANKS; i++) {
            Files.writeString(inbox.resolve(i + ".job"), gate.input());
        }
        camel.add(r -> r.from("file:" + inbox + "?move=done&initialDelay=0")
                .convertBodyTo(String.class)
                .to("mpi:submit:pass"));

        gate.awaitArrivals(Tasks.RANKS);
        assertThat(inbox.resolve("done")).doesNotExist();

        gate.open();
        await().atMost(Routing.PATIENCE)
                .untilAsserted(
                        () -> assertThat(inbox.resolve("done").toFile().list()).hasSize(Tasks.RANKS));
    }

    @Test
    void aConsumerThatWaitsFillsEveryRankThroughSedaAndAcknowledgesOnlyAfterTheResult() throws Exception {
        List<Object> acknowledged = new CopyOnWriteArrayList<>();
        camel.add(r -> {
            r.from("direct:in").to("seda:work?waitForTaskToComplete=Never&blockWhenFull=true");
            r.from("seda:work?pollTimeout=50").to("mpi:submit:pass");
        });

        for (int i = 0; i < Tasks.RANKS; i++) {
            camel.template().send("direct:in", message -> {
                message.getMessage().setBody(gate.input());
                message.getExchangeExtension().addOnCompletion(new SynchronizationAdapter() {
                    @Override
                    public void onComplete(Exchange done) {
                        acknowledged.add(done.getMessage().getBody());
                    }
                });
            });
        }
        gate.awaitArrivals(Tasks.RANKS);
        assertThat(acknowledged).isEmpty();

        gate.open();
        await().atMost(Routing.PATIENCE).until(() -> acknowledged.size() == Tasks.RANKS);
        assertThat(acknowledged).containsOnly("passed");
    }
}
