package io.github.camelmpi.hdf5.write;

import io.github.camelmpi.api.Communicator;
import io.github.camelmpi.api.Hdf5Dataset;
import io.github.camelmpi.api.WriteTask.Rows;
import io.github.camelmpi.hdf5.file.ChunkGrid;
import io.github.camelmpi.hdf5.file.Companions;
import io.github.camelmpi.hdf5.file.DatasetSpec;
import io.github.camelmpi.hdf5.file.Hdf5File;
import io.github.camelmpi.hdf5.file.StoredDataset;
import io.github.camelmpi.hdf5.request.WriteRequest;
import io.github.camelmpi.hdf5.rows.BlockSink;
import io.github.camelmpi.hdf5.rows.Partition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Writes a file's datasets again, as a single file. The first rank then copies what is not written here. */
record Packing(WriteRequest request, Hdf5File file, Communicator ranks) implements CollectiveWrite.Source {

    private static final long BYTES_AT_ONCE = 8 << 20;

    boolean isNeedless() throws IOException {
        return request.gzipLevel() == 0 && Companions.of(request.target()).equals(Companions.NONE);
    }

    @Override
    public Rows declare(RankLayout layout) throws IOException {
        Companions companions = Companions.of(request.target());
        companions.checkPresent(request.target());
        List<Runnable> copies = new ArrayList<>();
        for (String path : file.datasets()) {
            StoredDataset stored = file.stored(path, companions);
            // A dataset that was never extended is copied as it is stored, with its own chunks and filters.
            boolean extended =
                    stored.extents().stream().anyMatch(extent -> extent.file().contains("/" + Companions.SEGMENT));
            DatasetSpec whole = stored.spec().orElse(null);
            if (whole == null
                    || !(extended || (request.gzipLevel() > 0 && !stored.elsewhere() && ChunkGrid.suits(whole)))) {
                continue;
            }
            Partition mine = Partition.of(whole.rows(), ranks.rank(), ranks.size());
            if (mine.count() > 0) {
                BlockSink sink = layout.tensor(whole.withRows(mine.count()));
                copies.add(() -> copy(file.dataset(path).rows(mine.first(), mine.count()), 0, sink));
            }
        }
        return () -> {
            copies.forEach(Runnable::run);
            return null;
        };
    }

    /** Halves a box until it is small, along the first axis that allows it, so that the values stay in order. */
    private static void copy(Hdf5Dataset box, int axis, BlockSink sink) {
        long[] shape = box.shape();
        if (axis == shape.length
                || Arrays.stream(shape).reduce(box.type().bytes(), Math::multiplyExact) <= BYTES_AT_ONCE) {
            sink.putEncoded(box.bytes());
        } else if (shape[axis] == 1) {
            copy(box, axis + 1, sink);
        } else {
            long[] corner = new long[shape.length];
            long[] half = shape.clone();
            half[axis] /= 2;
            copy(box.slab(corner, half), axis, sink);
            corner[axis] = half[axis];
            half[axis] = shape[axis] - half[axis];
            copy(box.slab(corner, half), axis, sink);
        }
    }
}
