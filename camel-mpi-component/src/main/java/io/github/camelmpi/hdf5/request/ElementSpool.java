package io.github.camelmpi.hdf5.request;

import io.github.camelmpi.hdf5.rows.SpillFile;
import io.github.camelmpi.wire.ByteReader;
import io.github.camelmpi.wire.ByteWriter;
import io.github.camelmpi.wire.Slice;
import io.github.camelmpi.wire.payload.Payloads;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Iterator;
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
    private ByteReader current = new ByteReader(Slice.EMPTY);
    private long nextBatchPosition;
    private long nextBatchIndex;
    private long nextIndex;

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

    /** The element with an index, which must be greater than the last one's. The file is read a batch at a time. */
    public @Nullable Object read(long index) {
        while (nextBatchIndex <= index) {
            ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES);
            file.read(nextBatchPosition, header);
            nextIndex = nextBatchIndex;
            nextBatchIndex += header.getInt(0);
            int bytes = header.getInt(Integer.BYTES);
            if (index < nextBatchIndex) {
                byte[] content = new byte[bytes];
                file.read(nextBatchPosition + HEADER_BYTES, ByteBuffer.wrap(content));
                current = new ByteReader(Slice.of(content));
            }
            nextBatchPosition += HEADER_BYTES + bytes;
        }
        while (nextIndex++ < index) {
            current.getSlice();
        }
        return Payloads.decode(current.getSlice());
    }
}
