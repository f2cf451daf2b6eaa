package io.github.camelmpi.component.inflight;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.api.WorkCancelledException;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.DefaultExchange;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The test's own thread plays the world's, which hands the completion of a future to the exchange. */
class PendingExchangeTest {

    private static final Duration DEADLINE = Duration.ofMinutes(1);

    private final CamelContext context = new DefaultCamelContext();
    private final ProducerRuntime runtime = new ProducerRuntime(this, context, 1, 4, () -> 4);
    private final Exchange exchange = new DefaultExchange(context);
    private final CompletableFuture<Object> work = new CompletableFuture<>();
    private final CompletableFuture<PendingExchange<?>> completer = new CompletableFuture<>();
    private final CompletableFuture<Thread> resumedOn = new CompletableFuture<>();

    @AfterEach
    void stop() {
        runtime.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theFutureIsCompletedByTheThreadThatGoesOnRouting(boolean synchronous) throws Exception {
        FutureTask<Boolean> started = new FutureTask<>(() -> start(synchronous));
        Thread caller = new Thread(started);
        caller.start();
        if (!synchronous) {
            assertThat(started).succeedsWithin(DEADLINE).isEqualTo(false);
        }

        completer.get(1, TimeUnit.MINUTES).execute(() -> work.complete(Thread.currentThread()));

        Thread router = resumedOn.get(1, TimeUnit.MINUTES);
        assertThat(exchange.getMessage().getBody()).isSameAs(router).isNotSameAs(Thread.currentThread());
        assertThat(router.equals(caller)).isEqualTo(synchronous);
    }

    @Test
    void aResultThatHasArrivedIsNoLongerCancelled() {
        start(false);
        CompletableFuture<Object> decoded = new CompletableFuture<>();
        completer.join().execute(() -> work.complete(decoded.join()));

        int cancelled = cancel();
        decoded.complete("result");

        assertThat(cancelled).isZero();
        assertThat(resumedOn).succeedsWithin(DEADLINE);
        assertThat(exchange.getMessage().getBody()).isEqualTo("result");
    }

    @Test
    void aResultThatComesAfterACancellationChangesNothing() {
        start(false);
        assertThat(cancel()).isOne();
        CompletableFuture<Boolean> completed = new CompletableFuture<>();

        completer.join().execute(() -> completed.complete(work.complete("late")));

        assertThat(completed).succeedsWithin(DEADLINE).isEqualTo(false);
        assertThat(resumedOn).succeedsWithin(DEADLINE);
        assertThat(exchange.getException()).isInstanceOf(WorkCancelledException.class);
    }

    @Test
    void workThatHasCommittedIsNoLongerCancelled() {
        start(false);
        completer.join().commit();

        assertThat(cancel()).isZero();
        work.complete("written");

        assertThat(resumedOn).succeedsWithin(DEADLINE);
        assertThat(exchange.getMessage().getBody()).isEqualTo("written");
    }

    @Test
    void cancelledWorkCannotCommit() {
        start(false);
        assertThat(cancel()).isOne();

        assertThatThrownBy(completer.join()::commit).isInstanceOf(CancellationException.class);
    }

    private int cancel() {
        return runtime.inFlight().abort("task", null, () -> new WorkCancelledException("cancelled"));
    }

    private boolean start(boolean synchronous) {
        PendingExchange.Work<Object> producer = new PendingExchange.Work<>() {
            @Override
            public CompletableFuture<Object> start(Exchange started, PendingExchange<?> pending) {
                completer.complete(pending);
                return work;
            }

            @Override
            public void finish(Exchange finished, Object result) {
                finished.getMessage().setBody(result);
            }

            @Override
            public String task() {
                return "task";
            }

            @Override
            public Endpoint getEndpoint() {
                return context.getEndpoint("mpi:submit:task");
            }
        };
        return new PendingExchange<>(
                        producer,
                        runtime,
                        exchange,
                        null,
                        sync -> resumedOn.complete(Thread.currentThread()),
                        synchronous)
                .start();
    }
}
