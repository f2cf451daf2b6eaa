package io.github.camelmpi.hdf5.request;

import io.github.camelmpi.hdf5.rows.SpillFile;
import io.github.camelmpi.wire.ByteReader;
import io.github.camelmpi.wire.ByteWriter;
import io.github.camelmpi.wire.Slice;
import io.github.camelmpi.wire.payload.Payloads;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * The elements of a lazy body, in a file in the staging folder. Contiguous shares need a count, and this is how the
 * host counts without holding them. The file is a run of batches: a number of elements, their bytes in all, and each
 * element's length and payload.
 */
public final class ElementSpool {

    private static final int BATCH_BYTES = 1 << 20;
    private static final int HEADER_BYTES = 2 * Integer.BYTES;

    private final SpillFile file;

    public ElementSpool(Path staging) {
        this.file = new SpillFile(staging.resolve("elements"));
    }

    /** Writes all the elements, and returns how many there were. */
    public long fill(Iterator<?> elements) {
        long total = 0;
        for (long position = 0; elements.hasNext(); ) {
            ByteWriter batch = new ByteWriter(BATCH_BYTES, Integer.MAX_VALUE).putLong(0);
            int count = 0;
            for (; batch.size() < BATCH_BYTES / 2 && elements.hasNext(); count++) {
                batch.putBytes(Payloads.encode(elements.next()));
            }
            ByteBuffer bytes = ByteBuffer.wrap(batch.slice().bytes(), 0, batch.size());
            file.write(position, bytes.putInt(0, count).putInt(Integer.BYTES, batch.size() - HEADER_BYTES));
            position += batch.size();
            total += count;
        }
        return total;
    }

    /** A run of the elements, read a batch at a time. */
    public Iterator<@Nullable Object> read(long first, long count) {
        return new Iterator<>() {
            private ByteReader batch = new ByteReader(Slice.EMPTY);
            private long batchEnd;
            private long position;
            private long index;
            private long left = count;

            @Override
            public boolean hasNext() {
                return left > 0;
            }

            @Override
            public @Nullable Object next() {
                if (left == 0) {
                    throw new NoSuchElementException();
                }
                left--;
                while (true) {
                    while (index == batchEnd) {
                        nextBatch();
                    }
                    Slice element = batch.getSlice();
                    if (index++ >= first) {
                        return Payloads.decode(element);
                    }
                }
            }

            private void nextBatch() {
                ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES);
                file.read(position, header);
                batchEnd += header.getInt(0);
                int bytes = header.getInt(Integer.BYTES);
                if (batchEnd <= first) {
                    index = batchEnd;
                } else {
                    byte[] content = new byte[bytes];
                    file.read(position + HEADER_BYTES, ByteBuffer.wrap(content));
                    batch = new ByteReader(Slice.of(content));
                }
                position += HEADER_BYTES + bytes;
            }
        };
    }
}
