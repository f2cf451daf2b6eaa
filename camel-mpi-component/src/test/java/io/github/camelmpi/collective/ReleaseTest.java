package io.github.camelmpi.collective;

import static io.github.camelmpi.api.Reduction.sum;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.InstanceOfAssertFactories.THROWABLE;

import io.github.camelmpi.api.CollectiveException;
import io.github.camelmpi.api.Communicator;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class ReleaseTest {

    @Test
    void waitingRanksAreReleasedWhileAnotherIsStillBusy() {
        for (boolean throwing : new boolean[] {true, false}) {
            CountDownLatch busy = new CountDownLatch(1);
            try (Ranks ranks = new Ranks(4)) {
                List<CompletableFuture<Object>> ends = ranks.start((session, rank) -> {
                    if (rank == 1) {
                        busy.await();
                    } else if (rank == 3 && throwing) {
                        throw new IllegalStateException("broken");
                    }
                    return rank == 3 ? 0 : session.communicator().allReduce(1, sum());
                });

                CollectiveException first = (CollectiveException) ends.get(0).join();
                busy.countDown();

                assertThat(first.isReleased()).isEqualTo(throwing);
                assertThat(first)
                        .hasMessageContaining(
                                throwing
                                        ? "rank 3 failed: java.lang.IllegalStateException: broken"
                                        : "rank 3 had returned");
                assertThat(ends.get(1).join()).isInstanceOf(CollectiveException.class);
            }
        }
    }

    @Test
    void aTimeoutSaysWhoWasWhere() {
        CountDownLatch busy = new CountDownLatch(1);
        try (Ranks ranks = new Ranks(3, Duration.ofMillis(300))) {
            List<CompletableFuture<Object>> ends = ranks.start((session, rank) -> {
                if (rank == 2) {
                    busy.await();
                }
                return session.communicator().allGather(rank, Integer.class);
            });

            List<Object> waiting = List.of(ends.get(0).join(), ends.get(1).join());
            busy.countDown();

            assertThat(waiting)
                    .anySatisfy(end -> assertThat((Throwable) end)
                            .hasMessageContainingAll("waited 300 ms in allGather", "2: missing"));
        }
    }

    @Test
    void anInterruptEndsAWaitOnACollectiveOrOnItsFuture() {
        try (Ranks ranks = new Ranks(2)) {
            for (boolean async : new boolean[] {false, true}) {
                CountDownLatch busy = new CountDownLatch(1);
                List<CompletableFuture<Object>> ends = ranks.start((session, rank) -> {
                    if (rank == 1) {
                        busy.await();
                        return 0;
                    }
                    Thread.currentThread().interrupt();
                    return async
                            ? session.communicator()
                                    .async(c -> c.allReduce(1, sum()))
                                    .join()
                            : session.communicator().allReduce(1, sum());
                });

                assertThat(ends.get(0).join()).asInstanceOf(THROWABLE).hasMessageContaining("interrupted");
                busy.countDown();
                ends.get(1).join();
            }
        }
    }

    @Test
    void anInterruptAtAnyMomentStrandsNobodyAndGivesNoWrongData() {
        SplittableRandom random = new SplittableRandom(6);
        try (Ranks ranks = new Ranks(3)) {
            for (int attempt = 0; attempt < 60; attempt++) {
                CompletableFuture<Thread> victim = new CompletableFuture<>();
                List<CompletableFuture<Object>> ends = ranks.start((session, rank) -> {
                    if (rank == 1) {
                        victim.complete(Thread.currentThread());
                    }
                    for (int step = 0; ; step++) {
                        double[] data = new double[1000];
                        Arrays.fill(data, step);
                        assertThat(session.communicator().allReduce(data, sum())[999])
                                .isEqualTo(3.0 * step);
                    }
                });
                Thread thread = victim.join();
                LockSupport.parkNanos(random.nextInt(2_000_000));
                thread.interrupt();

                assertThat(ends)
                        .allSatisfy(end -> assertThat(end.join())
                                .asInstanceOf(THROWABLE)
                                .hasMessageContaining("rank 1 was interrupted"));
            }
        }
    }

    @Test
    void aRankThatSwallowsAnErrorCannotFallOutOfStep() {
        try (Ranks ranks = new Ranks(2)) {
            List<Object> ends = ranks.run((session, rank) -> {
                Communicator all = session.communicator();
                catchThrowable(() -> all.allGather(rank == 0 ? Thread.currentThread() : "first", Object.class));
                return all.allGather("second", Object.class);
            });

            assertThat(ends)
                    .allSatisfy(
                            end -> assertThat(end).asInstanceOf(THROWABLE).hasMessageContaining("no longer usable"));
            assertThat(ranks.run((session, rank) -> session.communicator().allGather("third", String.class)))
                    .containsOnly(List.of("third", "third"));
        }
    }

    @Test
    void aDeadlockThroughAFutureOrWithOneselfIsFound() {
        try (Ranks ranks = new Ranks(3)) {
            List<Object> ends = ranks.run((session, rank) -> rank == 2
                    ? 0
                    : session.communicator()
                            .async(c -> c.receive(1 - rank, 0, String.class))
                            .join());
            assertThat(ends.subList(0, 2))
                    .allSatisfy(end -> assertThat(end).asInstanceOf(THROWABLE).hasMessageContaining("deadlock"));

            assertThat(ranks.run((session, rank) -> session.communicator().receive(rank, 0, String.class)))
                    .allSatisfy(end -> assertThat(end).asInstanceOf(THROWABLE).hasMessageContaining("deadlock"));
        }
    }

    @Test
    void aLongWaitForABusyRankIsNoDeadlock() {
        try (Ranks ranks = new Ranks(3)) {
            ranks.ranks.forEach(rank -> rank.probeAfter = Duration.ZERO);
            List<Object> ends = ranks.run((session, rank) -> {
                Communicator all = session.communicator();
                if (rank == 0) {
                    CompletableFuture<Integer> answer = all.async(c -> c.receive(1, 0, Integer.class));
                    // Enough for a probe to pass through every rank twice.
                    for (int hop = 0; hop < 6; hop++) {
                        ranks.awaitPolls();
                    }
                    all.send(7, 1, 0);
                    answer.join();
                } else if (rank == 1) {
                    all.send(all.receive(0, 0, Integer.class), 0, 0);
                }
                return all.allReduce(1, sum());
            });

            assertThat(ends).containsOnly(3);
        }
    }

    @Test
    void aValueThatNobodyReceivedDoesNotReachTheNextTask() {
        try (Ranks ranks = new Ranks(2)) {
            ranks.run((session, rank) -> {
                session.communicator().send("stale".repeat(5000), 1 - rank, 0);
                return 0;
            });

            assertThat(ranks.run((session, rank) -> {
                        session.communicator().send("fresh", 1 - rank, 0);
                        return session.communicator().receive(1 - rank, 0, String.class);
                    }))
                    .containsOnly("fresh");
        }
    }
}
