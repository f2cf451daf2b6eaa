package io.github.camelmpi.component.inflight;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ResumerTest {

    private static final int THREADS = 4;

    private final ExecutorService pool = Executors.newCachedThreadPool();
    private final Resumer resumer = new Resumer(pool, THREADS);

    @AfterEach
    void everyThreadEnds() throws InterruptedException {
        resumer.close();
        pool.shutdown();
        assertThat(pool.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
    }

    @Test
    void everyStepRunsOnceWhoeverAddsIt() {
        AtomicInteger runs = new AtomicInteger();

        IntStream.range(0, 200_000).parallel().forEach(i -> resumer.resume(runs::incrementAndGet, i % 3 == 0));

        await().atMost(Duration.ofMinutes(1)).until(() -> runs.get() == 200_000);
    }

    @Test
    void slowStepsRunSideBySideUpToTheLimit() {
        AtomicInteger started = new AtomicInteger();
        CompletableFuture<Void> release = new CompletableFuture<>();

        for (int i = 0; i < 3 * THREADS; i++) {
            resumer.resume(
                    () -> {
                        started.incrementAndGet();
                        release.join();
                    },
                    false);
        }

        await().atMost(Duration.ofMinutes(1)).during(Duration.ofMillis(200)).until(() -> started.get() == THREADS);
        release.complete(null);
        await().atMost(Duration.ofMinutes(1)).until(() -> started.get() == 3 * THREADS);
    }

    @Test
    void stepsThatWaitForNestedStepsFinishInAFullPool() {
        AtomicInteger finished = new AtomicInteger();

        for (int i = 0; i < 5 * THREADS; i++) {
            resumer.resume(
                    () -> {
                        nest(3);
                        finished.incrementAndGet();
                    },
                    false);
        }

        await().atMost(Duration.ofMinutes(1)).until(() -> finished.get() == 5 * THREADS);
    }

    @Test
    void aStepDoesNotInheritTheInterruptOfTheOneBefore() {
        Resumer single = new Resumer(pool, 1);
        CompletableFuture<Void> queued = new CompletableFuture<>();
        CompletableFuture<Boolean> interrupted = new CompletableFuture<>();

        single.resume(
                () -> {
                    queued.join();
                    Thread.currentThread().interrupt();
                },
                false);
        single.resume(() -> interrupted.complete(Thread.currentThread().isInterrupted()), false);
        queued.complete(null);

        assertThat(interrupted).succeedsWithin(Duration.ofMinutes(1)).isEqualTo(false);
    }

    @Test
    void aStepThatComesAfterThePoolHasStoppedStillRuns() {
        pool.shutdown();
        CompletableFuture<Boolean> ran = new CompletableFuture<>();

        resumer.resume(() -> ran.complete(Resumer.isResuming()), false);

        assertThat(ran).succeedsWithin(Duration.ofMinutes(1)).isEqualTo(true);
    }

    private void nest(int depth) {
        if (depth > 0) {
            CompletableFuture<Void> done = new CompletableFuture<>();
            resumer.resume(
                    () -> {
                        nest(depth - 1);
                        done.complete(null);
                    },
                    Resumer.isResuming());
            done.join();
        }
    }
}
