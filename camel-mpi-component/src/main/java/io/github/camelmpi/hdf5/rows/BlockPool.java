package io.github.camelmpi.hdf5.rows;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * The buffers in which rows wait, for one thread. A few sinks at a time get a full block and the others a small one,
 * so that a file of many datasets does not take a block for each.
 */
public final class BlockPool {

    static final int SMALL = 64 << 10;
    private static final int FULL_BLOCKS = 8;

    private final int blockBytes;
    private final boolean direct;
    private final Deque<ByteBuffer> all = new ArrayDeque<>();
    private final Deque<ByteBuffer> free = new ArrayDeque<>();

    private BlockPool(int blockBytes, boolean direct) {
        this.blockBytes = blockBytes;
        this.direct = direct;
    }

    /** Buffers that MPI can write from. */
    public static BlockPool direct(int blockBytes) {
        return new BlockPool(blockBytes, true);
    }

    /** Buffers for the host. */
    public static BlockPool onHeap() {
        return new BlockPool(4 * SMALL, false);
    }

    public int blockBytes() {
        return blockBytes;
    }

    /** Takes back every full block, for the next write. Direct memory would otherwise wait for a collection. */
    public void reclaim() {
        free.clear();
        free.addAll(all);
    }

    /** An empty buffer of at least {@code least} bytes, for a sink that will pass {@code expected} bytes in all. */
    public ByteBuffer take(int least, long expected) {
        if (expected > SMALL && least <= blockBytes) {
            if (free.isEmpty() && all.size() < FULL_BLOCKS) {
                all.push(allocate(blockBytes));
                free.push(all.getFirst());
            }
            if (!free.isEmpty()) {
                return free.pop().clear();
            }
        }
        return allocate(Math.max(least, (int) Math.min(expected, Math.min(SMALL, blockBytes))));
    }

    @SuppressWarnings("ReferenceEquality") // buffers are equal by content
    public void giveBack(ByteBuffer buffer) {
        if (all.stream().anyMatch(block -> block == buffer)) {
            free.push(buffer);
        }
    }

    private ByteBuffer allocate(int bytes) {
        return (direct ? ByteBuffer.allocateDirect(bytes) : ByteBuffer.allocate(bytes)).order(ByteOrder.LITTLE_ENDIAN);
    }
}
