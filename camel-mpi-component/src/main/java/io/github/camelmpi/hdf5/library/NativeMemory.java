package io.github.camelmpi.hdf5.library;

import io.github.camelmpi.api.MpiException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads what the library has allocated for values of variable length. Java 17 has no supported way to follow an
 * address, so this reads the process's own memory as a file.
 */
final class NativeMemory implements AutoCloseable {

    /** The size of an address. */
    static final int POINTER = Long.BYTES;

    private static final int PAGE = 4096;

    private final ByteBuffer page = ByteBuffer.allocate(PAGE);
    private long pageAddress = -1;
    private @Nullable RandomAccessFile memory;

    byte[] read(long address, int length) {
        byte[] bytes = new byte[length];
        try {
            if (memory == null) {
                memory = new RandomAccessFile("/proc/self/mem", "r");
            }
            memory.seek(address);
            memory.readFully(bytes);
            return bytes;
        } catch (IOException e) {
            throw new MpiException("cannot read values of variable length, which takes /proc/self/mem: " + e, e);
        }
    }

    /** The bytes before the next NUL. Neighbouring strings mostly share a page, which is then read once. */
    byte[] string(long address) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        for (long at = address; at != 0; at++) {
            if ((at & -PAGE) != pageAddress) {
                pageAddress = at & -PAGE;
                page.put(0, read(pageAddress, PAGE));
            }
            byte next = page.get((int) (at - pageAddress));
            if (next == 0) {
                break;
            }
            text.write(next);
        }
        return text.toByteArray();
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(memory);
    }
}
