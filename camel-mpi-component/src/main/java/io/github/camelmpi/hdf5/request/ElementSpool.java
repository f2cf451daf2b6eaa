package io.github.camelmpi.hdf5.request;

import io.github.camelmpi.hdf5.rows.SpillFile;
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
        ByteBuffer batch = ByteBuffer.allocate(BATCH_BYTES).position(HEADER_BYTES);
        long position = 0;
        long total = 0;
        int count = 0;
        while (elements.hasNext()) {
            byte[] payload = Payloads.encode(elements.next());
            if (Integer.BYTES + payload.length > batch.remaining()) {
                position += write(batch, count, position);
                count = 0;
                int needed = HEADER_BYTES + Integer.BYTES + payload.length;
                batch = needed > batch.capacity() ? ByteBuffer.allocate(needed) : batch.clear();
                batch.position(HEADER_BYTES);
            }
            batch.putInt(payload.length).put(payload);
            count++;
            total++;
        }
        write(batch, count, position);
        return total;
    }

    private int write(ByteBuffer batch, int count, long position) {
        int bytes = batch.position();
        file.write(
                position,
                batch.putInt(0, count)
                        .putInt(Integer.BYTES, bytes - HEADER_BYTES)
                        .flip());
        return bytes;
    }

    /** A run of the elements, read a batch at a time. */
    public Iterator<@Nullable Object> read(long first, long count) {
        return new Iterator<>() {
            private ByteBuffer batch = ByteBuffer.allocate(0);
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
                    while (!batch.hasRemaining()) {
                        nextBatch();
                    }
                    int length = batch.getInt();
                    int start = batch.position();
                    batch.position(start + length);
                    if (index++ >= first) {
                        return Payloads.decode(batch.slice(start, length));
                    }
                }
            }

            private void nextBatch() {
                ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES);
                file.read(position, header);
                int elements = header.getInt(0);
                int bytes = header.getInt(Integer.BYTES);
                if (index + elements <= first) {
                    index += elements;
                } else {
                    batch = ByteBuffer.allocate(bytes);
                    file.read(position + HEADER_BYTES, batch.duplicate());
                }
                position += HEADER_BYTES + bytes;
            }
        };
    }
}
