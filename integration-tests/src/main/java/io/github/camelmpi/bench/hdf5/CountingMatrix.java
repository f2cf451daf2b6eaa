package io.github.camelmpi.bench.hdf5;

import io.github.camelmpi.api.Hdf5Layout;
import io.github.camelmpi.api.Hdf5Type;
import io.github.camelmpi.api.RowSink;
import io.github.camelmpi.api.Share;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.api.WriteTask;
import java.nio.ByteBuffer;

/** Writes a matrix whose values count up from 0, as the peers do. The common input is the rows per rank. */
public final class CountingMatrix implements WriteTask<Object> {

    static final int WIDTH = 512;

    @Override
    public Rows declare(Share<Object> share, Hdf5Layout layout, TaskContext context) {
        long rows = share.common(Long.class);
        long first = rows * context.communicator().rank();
        RowSink matrix = layout.dataset("matrix", Hdf5Type.INT64, rows, WIDTH);
        return () -> {
            for (long done = 0; done < rows; ) {
                int count = (int) Math.min(matrix.blockRows(), rows - done);
                fill(matrix.reserve(count), (first + done) * WIDTH);
                done += count;
            }
            return null;
        };
    }

    private static void fill(ByteBuffer block, long start) {
        for (int i = 0; i < block.limit() / Long.BYTES; i++) {
            block.putLong(i * Long.BYTES, start + i);
        }
    }
}
