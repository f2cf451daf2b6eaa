package io.github.camelmpi.it.collective;

import static io.github.camelmpi.api.Reduction.sum;

import io.github.camelmpi.api.Communicator;
import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.collective.ParallelFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** What the ranks do in the contract's examples. The input is the name of a scenario. */
public final class Scenario implements Task<String, Object> {

    /** More than one message carries, and not a multiple of anything. */
    static final int LONG = 1_200_007;

    @Override
    public Object run(String name, TaskContext context) {
        Communicator all = context.communicator();
        return switch (name) {
            case "count" -> all.allReduce(1, sum());
            case "members" -> all.allGather(context.rank(), Integer.class);
            case "architecture" -> System.getProperty("os.arch");
            case "transport" -> System.getProperty("camelmpi.transport", "threads");
            case "use declared" ->
                context.communicators()
                        .get(context.rank() % 2 == 0 ? "tuning" : "export")
                        .allReduce(context.rank(), sum());
            case "experts" -> experts(all);
            case "long" -> longData(all);
            case "overlap" -> overlap(all);
            case "create" ->
                context.rank() % 2 == 1
                        ? context.communicators().create("odd", List.of(3, 1)).rank()
                        : -1;
            case "write", "fail while writing" ->
                write(all, Path.of(context.variables().get("file")), name.startsWith("fail"));
            default -> goWrong(name, all);
        };
    }

    private static Object goWrong(String name, Communicator all) {
        boolean odd = all.rank() == 1;
        return switch (name) {
            case "throw" -> all.allReduce(odd ? fail() : new double[100_000], sum());
            case "throw beside a future" ->
                odd ? fail() : all.async(c -> c.allReduce(1, sum())).join();
            case "throw in a reduction" ->
                all.allReduce("x".repeat(10_000), (a, b) -> odd ? Arrays.toString(fail()) : a + b);
            case "return" -> odd ? 0 : all.allReduce(1, sum());
            case "different calls" -> odd ? all.broadcast(1, 0, Integer.class) : all.allReduce(1, sum());
            case "different sizes" -> all.allReduce(new double[odd ? 100_000 : 3], sum());
            case "deadlock" -> odd ? all.receive(0, 9, Integer.class) : all.allReduce(1, sum());
            default -> throw new IllegalArgumentException(name);
        };
    }

    private static double[] fail() {
        throw new IllegalStateException("the first cause");
    }

    private static List<String> experts(Communicator pair) {
        int[] counts = pair.rank() == 0 ? new int[] {2, 1, 1, 1} : new int[] {1, 1, 2, 1};
        String[] routed = pair.globalScatter(new String[] {"a", "b", "c", "d", "e"}, 1, counts, counts);
        return List.of(String.join("", routed), String.join("", pair.globalGather(routed, 1, counts, counts)));
    }

    /** How many elements are wrong after an all-reduce of a direct buffer and a broadcast of an array. */
    private static long longData(Communicator all) {
        DoubleBuffer direct = ByteBuffer.allocateDirect(LONG * Double.BYTES)
                .order(ByteOrder.nativeOrder())
                .asDoubleBuffer();
        IntStream.range(0, LONG).forEach(i -> direct.put(i, i + all.rank()));
        all.inPlace().allReduce(direct, sum());
        int[] copy = all.broadcast(all.rank() == 2 ? IntStream.range(0, LONG).toArray() : null, 2, int[].class);
        int n = all.size();
        return IntStream.range(0, LONG)
                .filter(i -> direct.get(i) != (double) i * n + n * (n - 1) / 2 || copy[i] != i)
                .count();
    }

    /** Rank 0's future cannot complete until rank 0 has gone on and told the others to come. */
    private static List<Object> overlap(Communicator all) {
        if (all.rank() > 0) {
            all.receive(0, 0, String.class);
        }
        CompletableFuture<Integer> count = all.async(c -> c.allReduce(1, sum()));
        boolean doneAtOnce = count.isDone();
        if (all.rank() == 0) {
            IntStream.range(1, all.size()).forEach(member -> all.send("come", member, 0));
        }
        return List.of(doneAtOnce, count.join());
    }

    /** The even members write their rank's digit together, and then the odd ones alone. */
    private static int write(Communicator all, Path path, boolean failing) {
        ParallelFile file = ParallelFile.open(all, path, Map.of("cb_buffer_size", "1048576"));
        if (failing && all.rank() == 1) {
            fail();
        }
        ByteBuffer digit =
                ByteBuffer.allocateDirect(2).put(1, (byte) ('0' + all.rank())).position(1);
        boolean even = all.rank() % 2 == 0;
        file.commitToWrites(1);
        int written = file.writeAtAll(all.rank(), even ? digit : digit.slice(0, 0));
        written += even ? 0 : file.writeAt(all.rank(), digit);
        file.sync();
        file.close();
        return written;
    }
}
