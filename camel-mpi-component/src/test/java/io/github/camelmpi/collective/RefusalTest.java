package io.github.camelmpi.collective;

import static io.github.camelmpi.api.Reduction.and;
import static io.github.camelmpi.api.Reduction.mean;
import static io.github.camelmpi.api.Reduction.sum;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.InstanceOfAssertFactories.THROWABLE;
import static org.awaitility.Awaitility.await;

import io.github.camelmpi.api.CollectiveException;
import io.github.camelmpi.api.Communicator;
import java.nio.CharBuffer;
import java.nio.IntBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Each mistake fails on both ranks, with words that name it. */
class RefusalTest {

    record Dual(double value, double[] derivatives) {}

    private final Ranks ranks = new Ranks(2);

    @AfterEach
    void close() {
        ranks.close();
    }

    @Test
    void argumentsThatCannotBeRight() {
        refused("the root is 2, expected 0 to 1", c -> c.broadcast(1, 2, Integer.class));
        refused("has 1 shares, expected one for each of 2", c -> c.scatter(List.of(1), 0, Integer.class));
        refused("was given null, expected an array of int", c -> c.allGather(null, int[].class));
        refused("cannot make 2 rows of 3 elements", c -> c.concatenate(new int[3], 2));
        refused("a double[][], expected a flat array", c -> c.concatenate(new double[2][2], 2));
        refused("cannot reduce null", c -> c.allReduce(null, sum()));
        refused("mean does not take int", c -> c.allReduce(1, mean()));
        refused("and does not take double", c -> c.allReduce(new double[1], and()));
    }

    @Test
    void buffersThatCannotTakeTheResult() {
        refused(
                "add up to 4 elements, but the buffer has 3",
                c -> c.inPlace().allGather(IntBuffer.allocate(2), IntBuffer.allocate(3)));
        refused("read-only", c -> c.inPlace().allReduce(IntBuffer.allocate(2).asReadOnlyBuffer(), sum()));
        refused("CharBuffer", c -> c.inPlace().broadcast(CharBuffer.allocate(2), 0));
        refused("negative", c -> c.inPlace().allToAll(IntBuffer.allocate(2), new int[] {3, -1}, IntBuffer.allocate(9)));
    }

    @Test
    void integersDoNotWrap() {
        refused("overflows", c -> c.allReduce(Integer.MAX_VALUE, sum()));
        long[] large = new long[5000];
        large[4999] = Long.MAX_VALUE;
        refused("overflows", c -> c.allReduce(large, sum()));
    }

    @Test
    void countsDoNotWrap() {
        int[] huge = {1 << 30, 1 << 30};
        refused("4294967296 elements", c -> c.globalScatter(new byte[0], 4, huge, huge));
        refused(
                "add up to 2147483648 elements",
                c -> c.inPlace().allToAll(IntBuffer.allocate(2), huge, IntBuffer.allocate(2)));
    }

    @Test
    void countsOfExpertsMustMatchWhatTheOthersSend() {
        refused("brings 1 rows from member", c -> c.globalScatter(new int[2], 1, new int[] {1, 1}, new int[] {2, 0}));
        refused(
                "localCount adds up to 2 rows",
                c -> c.globalScatter(new int[3], 1, new int[] {1, 1}, new int[] {1, 1}));
    }

    @Test
    void valuesOfOneSizeButDifferentShapesOrTypesAreNotCombined() {
        refused(
                "different calls",
                c -> c.allReduce(
                        new Dual[] {new Dual(0, new double[c.rank()]), new Dual(0, new double[1 - c.rank()])}, sum()));
        refused("different calls", c -> c.<Object>allReduce(c.rank() == 0 ? new long[2] : new double[2], sum()));
    }

    @Test
    void elementsThatWouldArriveAsAnotherClassAreNotReduced() {
        Dual dual = new Dual(1, new double[1]);
        refused("a List that holds a " + Dual.class.getName(), c -> c.allReduce(List.of(dual), sum()));
        refused("use an array", c -> c.allReduce(Map.of("a", List.of(dual)), (left, right) -> left));

        assertThat(ranks.run((session, rank) -> session.communicator().allReduce(Map.of("a", List.of(1, 2.5)), sum())))
                .containsOnly(Map.of("a", List.of(2, 5.0)));
    }

    @Test
    void twoThreadsOfARankMayNotCallCollectivesAtOnce() {
        CountDownLatch refusedOnRankZero = new CountDownLatch(1);
        refused("two threads of rank 0 called collectives at once", c -> {
            if (c.rank() == 0) {
                CompletableFuture<?> other = CompletableFuture.runAsync(c::barrier);
                assertThatThrownBy(c::barrier).isInstanceOf(CollectiveException.class);
                refusedOnRankZero.countDown();
                other.join();
            } else {
                await().atMost(Duration.ofMinutes(1)).until(() -> refusedOnRankZero.getCount() == 0);
                c.barrier();
                c.barrier();
            }
        });
    }

    private void refused(String words, Consumer<Communicator> mistake) {
        List<Object> ends = ranks.run((session, rank) -> {
            mistake.accept(session.communicator());
            return "accepted";
        });
        assertThat(ends)
                .allSatisfy(end -> assertThat(end).asInstanceOf(THROWABLE).hasMessageContaining(words));
    }
}
