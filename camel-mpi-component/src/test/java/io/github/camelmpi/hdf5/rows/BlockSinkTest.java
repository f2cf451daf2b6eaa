package io.github.camelmpi.hdf5.rows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.api.Hdf5Type;
import io.github.camelmpi.hdf5.file.DatasetSpec;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class BlockSinkTest {

    private static BlockSink sink(Hdf5Type type, long rows, long width, int blockBytes) {
        return new BlockSink(new DatasetSpec("/d", type, rows, List.of(width), false), BlockPool.direct(blockBytes));
    }

    @Property(seed = "1", tries = 300)
    void anyMixOfPutsAndReservationsArrivesInOrderInBoundedBlocks(
            @ForAll @IntRange(max = 400) int rows,
            @ForAll @IntRange(min = 1, max = 60) int width,
            @ForAll @IntRange(min = 64, max = 3000) int blockBytes,
            @ForAll boolean counted,
            @ForAll Random random) {
        BlockSink sink = sink(Hdf5Type.INT64, counted ? rows : -1, width, blockBytes);
        ByteBuffer file = ByteBuffer.allocate(rows * width * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        sink.drainTo((position, block) -> {
            assertThat(position).isEqualTo(file.position());
            assertThat(block.remaining()).isBetween(1, Math.max(blockBytes, width * Long.BYTES));
            file.put(block);
        });

        for (int next = 0, end = rows * width; next < end; ) {
            boolean reserve = end - next >= width && random.nextBoolean();
            int count = reserve
                    ? width * (1 + random.nextInt(Math.min(sink.blockRows(), (end - next) / width)))
                    : 1 + random.nextInt(Math.min(end - next, 500));
            long[] values = LongStream.range(next, next + count).toArray();
            if (reserve) {
                sink.reserve(count / width).asLongBuffer().put(values);
            } else {
                sink.put(values);
            }
            next += count;
        }

        assertThat(sink.finish()).isEqualTo(rows);
        long[] written = new long[rows * width];
        file.flip().asLongBuffer().get(written);
        assertThat(written).isEqualTo(LongStream.range(0, written.length).toArray());
    }

    @Property(seed = "1")
    void anIntegerIsTakenExactlyIfItsTypesRangeHoldsIt(@ForAll @IntRange(min = -70_000, max = 70_000) int value) {
        assertThat(takes(Hdf5Type.INT8, value)).isEqualTo(value == (byte) value);
        assertThat(takes(Hdf5Type.UINT16, value)).isEqualTo(value == (char) value);
        assertThat(takes(Hdf5Type.UINT64, value)).isEqualTo(value >= 0);
    }

    private static boolean takes(Hdf5Type type, int value) {
        try {
            ValueEncoder.encode(new int[] {value}, 0, 1, type, ByteBuffer.allocate(8));
            return true;
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    @Example
    void anIncompleteLastRowIsAnError() {
        BlockSink sink = sink(Hdf5Type.FLOAT64, -1, 3, 64);
        sink.drainTo((position, block) -> {});
        sink.put(new double[5]);

        assertThatThrownBy(sink::finish).hasMessageContaining("incomplete: the task wrote 1 rows and 2 values");
    }

    @Example
    void rowsAreRefusedWhileTheTaskStillDeclares() {
        assertThatThrownBy(() -> sink(Hdf5Type.FLOAT64, 1, 1, 64).put(1.0))
                .hasMessageContaining("only within WriteTask.Rows.write");
    }

    @Property(seed = "1")
    void sharesCoverTheItemsEvenly(
            @ForAll @IntRange(max = 100) int total, @ForAll @IntRange(min = 1, max = 20) int ranks) {
        long next = 0;
        for (int rank = 0; rank < ranks; rank++) {
            Partition share = Partition.of(total, rank, ranks);
            assertThat(share.first()).isEqualTo(next);
            assertThat(share.count() - total / ranks).isBetween(0L, 1L);
            next += share.count();
        }
        assertThat(next).isEqualTo(total);
    }
}
