package io.github.camelmpi.bench.collective;

import io.github.camelmpi.api.Communicator;
import io.github.camelmpi.api.Reduction;
import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.main.Main;

/**
 * The median time of a sum of doubles in place, of 8 bytes and of 8 MiB, as {@code peers/allreduce.c} measures it.
 * Arguments are component options, such as {@code ranks=2} or {@code transport=foreign}.
 */
public final class AllReduceBench implements Task<AllReduceBench.Run, String> {

    /** As many calls again come first, untimed. */
    public record Run(int bytes, int calls) {}

    public static void main(String[] options) throws Exception {
        Main camel = new Main();
        camel.addProperty("camel.component.mpi.tasks[allReduce]", AllReduceBench.class.getName());
        for (String option : options) {
            String[] parts = option.split("=", 2);
            camel.addProperty("camel.component.mpi." + parts[0], parts[1]);
        }
        camel.start();
        try (ProducerTemplate producer = camel.getCamelContext().createProducerTemplate()) {
            for (Run run : new Run[] {new Run(8, 200_000), new Run(8 << 20, 300)}) {
                List<?> byRank = producer.requestBody("mpi:all:allReduce", run, List.class);
                System.out.println(Objects.requireNonNull(byRank).get(0));
            }
        } finally {
            camel.stop();
        }
    }

    @Override
    public String run(Run run, TaskContext context) {
        Communicator all = context.communicator();
        DoubleBuffer data = ByteBuffer.allocateDirect(run.bytes())
                .order(ByteOrder.nativeOrder())
                .asDoubleBuffer();
        long[] nanos = new long[run.calls()];
        for (int call = 0; call < 2 * nanos.length; call++) {
            nanos[call % nanos.length] = timeOne(all, data);
        }
        Arrays.sort(nanos);
        double checksum = 0;
        for (int i = 0; i < data.limit(); i++) {
            checksum += data.get(i);
        }
        return String.format(
                Locale.ROOT,
                "{\"work\":\"allreduce\",\"who\":\"camel-mpi\",\"ranks\":%d,\"bytes\":%d,\"microseconds\":%.3f,\"checksum\":%.0f}",
                all.size(),
                run.bytes(),
                nanos[nanos.length / 2] / 1e3,
                checksum);
    }

    private static long timeOne(Communicator all, DoubleBuffer data) {
        int rank = all.rank();
        for (int i = 0; i < data.limit(); i++) {
            data.put(i, rank + (i & 1023));
        }
        all.barrier();
        long start = System.nanoTime();
        all.inPlace().allReduce(data, Reduction.sum());
        return System.nanoTime() - start;
    }
}
