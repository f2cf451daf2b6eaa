package io.github.camelmpi.bench.collective;

import io.github.camelmpi.api.Communicator;
import io.github.camelmpi.api.Reduction;
import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.Arrays;

/** Times a sum of doubles in place, as {@code peers/allreduce.c} does. */
public final class TimeAllReduce implements Task<TimeAllReduce.Run, TimeAllReduce.Timing> {

    /** As many calls again come first, untimed. */
    public record Run(int bytes, int calls) {}

    /** The median call, and the sum of the result's elements. */
    public record Timing(double microseconds, double checksum) {}

    @Override
    public Timing run(Run run, TaskContext context) {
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
        return new Timing((double) nanos[nanos.length / 2] / 1e3, checksum);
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
