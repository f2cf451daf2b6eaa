package io.github.camelmpi.hdf5.tensors;

import io.github.camelmpi.hdf5.rows.BlockSink;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads a tensor in Fortran's order row after row. The file is mapped, since neighbouring values lie far apart in it. */
final class ColumnMajor implements BlockSink.Supply {

    private final long[] shape;
    private final long[] strides;
    private final int width;
    private final long valuesPerMap;
    private final List<MappedByteBuffer> maps = new ArrayList<>();

    ColumnMajor(StoredTensor tensor) {
        shape = tensor.spec().shape();
        width = tensor.spec().type().bytes();
        strides = new long[shape.length];
        Arrays.setAll(strides, axis -> axis == 0 ? 1 : strides[axis - 1] * shape[axis - 1]);
        valuesPerMap = Math.max(1, (1 << 30) / width);
        long bytes = tensor.spec().bytes();
        try (FileChannel channel = FileChannel.open(tensor.file())) {
            for (long start = 0; start < bytes; start += valuesPerMap * width) {
                maps.add(channel.map(
                        FileChannel.MapMode.READ_ONLY,
                        tensor.offset() + start,
                        Math.min(valuesPerMap * width, bytes - start)));
            }
        } catch (IOException e) {
            throw ModelFiles.unreadable(tensor.file(), e);
        }
    }

    @Override
    public void read(long position, ByteBuffer into) {
        for (long value = position / width; into.hasRemaining(); value++) {
            long stored = 0;
            long rest = value;
            for (int axis = shape.length - 1; axis >= 0; axis--) {
                stored += rest % shape[axis] * strides[axis];
                rest /= shape[axis];
            }
            into.put(
                    into.position(),
                    maps.get((int) (stored / valuesPerMap)),
                    (int) (stored % valuesPerMap) * width,
                    width);
            into.position(into.position() + width);
        }
    }
}
