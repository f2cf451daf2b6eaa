package io.github.camelmpi.hdf5.compress;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.hdf5.file.ChunkGrid;
import io.github.camelmpi.hdf5.rows.SpillFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.OptionalInt;
import java.util.stream.LongStream;

/**
 * Gives a chunked dataset its chunks, by writing their index: a version 1 B-tree, as the HDF5 file format specifies it.
 * jhdf5 has no call that takes a compressed chunk, and one rank would have to make all such calls.
 *
 * @param sizes the compressed size of each chunk, in the order of the dataset
 * @param nodeEntries how many children a node has room for, which the file's superblock sets
 */
record ChunkIndex(ChunkGrid grid, int[] sizes, int nodeEntries) {

    private static final long UNDEFINED = -1;
    private static final int NODE_HEADER = 24;
    private static final int HEADER_PREFIX = 16;
    private static final short LAYOUT_MESSAGE = 8;
    private static final short CONTINUATION_MESSAGE = 16;

    /** Reads the room of a node from the superblock, which it refuses if its format has other indexes or addresses. */
    static OptionalInt nodeEntries(SpillFile file) {
        long superblock = 0;
        while (read(file, superblock, 8).getLong() != 0x0A1A0A0D46444889L) {
            superblock = Math.max(512, 2 * superblock);
        }
        ByteBuffer fields = read(file, superblock, 32);
        int version = fields.get(8);
        if (version > 1 || fields.get(13) != Long.BYTES || fields.get(14) != Long.BYTES) {
            return OptionalInt.empty();
        }
        return OptionalInt.of(version == 0 ? 64 : 2 * fields.getShort(24));
    }

    long bytes() {
        long nodes = 0;
        long entries = sizes.length;
        do {
            entries = nodesFor(entries);
            nodes += entries;
        } while (entries > 1);
        return nodes * nodeBytes();
    }

    /**
     * Writes the tree, leaves first, and points the dataset at its root.
     *
     * @param base the byte of the file from which its addresses count
     * @param header the address of the dataset's object header
     * @param chunks the address of the first chunk, which the others follow
     * @param room the address for the tree
     */
    void write(SpillFile file, long base, long header, long chunks, long room) {
        long[] children = new long[sizes.length];
        Arrays.setAll(children, i -> i == 0 ? chunks : children[i - 1] + sizes[i - 1]);
        long next = room;
        long[] level = children;
        long chunksPerChild = 1;
        for (int height = 0; height == 0 || level.length > 1; height++) {
            long first = next;
            long[] nodes = LongStream.range(0, nodesFor(level.length))
                    .map(i -> first + i * nodeBytes())
                    .toArray();
            for (int i = 0; i < nodes.length; i++) {
                file.write(base + nodes[i], node(height, nodes, i, level, chunksPerChild));
            }
            next += (long) nodes.length * nodeBytes();
            chunksPerChild *= nodeEntries;
            level = nodes;
        }
        file.write(indexField(file, base, header), buffer(Long.BYTES).putLong(0, level[0]));
    }

    private ByteBuffer node(int height, long[] siblings, int number, long[] children, long chunksPerChild) {
        int first = number * nodeEntries;
        int end = Math.min(children.length, first + nodeEntries);
        ByteBuffer node = buffer(nodeBytes())
                .put("TREE".getBytes(US_ASCII))
                .put((byte) 1)
                .put((byte) height)
                .putShort((short) (end - first));
        node.putLong(number == 0 ? UNDEFINED : siblings[number - 1]);
        node.putLong(number == siblings.length - 1 ? UNDEFINED : siblings[number + 1]);
        for (int child = first; child < end; child++) {
            putKey(node, child * chunksPerChild).putLong(children[child]);
        }
        return putKey(node, end * chunksPerChild).clear();
    }

    /** A chunk's size, no skipped filter, and its corner. The key after the last chunk is that chunk's far corner. */
    private ByteBuffer putKey(ByteBuffer node, long chunk) {
        boolean past = chunk >= sizes.length;
        long[] corner = grid.corner(Math.min(chunk, sizes.length - 1));
        long[] shape = grid.chunkShape();
        node.putInt(past ? 0 : sizes[(int) chunk]).putInt(0);
        for (int axis = 0; axis < corner.length; axis++) {
            node.putLong(corner[axis] + (past ? shape[axis] : 0));
        }
        return node.putLong(past ? grid.spec().type().bytes() : 0);
    }

    /** Finds the address of the index, in the layout message of a version 1 object header. It has no checksum. */
    private long indexField(SpillFile file, long base, long header) {
        ByteBuffer prefix = read(file, base + header, HEADER_PREFIX);
        Deque<long[]> blocks = new ArrayDeque<>();
        if (prefix.get(0) == 1) {
            blocks.add(new long[] {header + HEADER_PREFIX, prefix.getInt(8)});
        }
        while (!blocks.isEmpty()) {
            long[] block = blocks.remove();
            ByteBuffer messages = read(file, base + block[0], (int) block[1]);
            for (int at = 0; at + 8 < messages.limit(); at += 8 + Short.toUnsignedInt(messages.getShort(at + 2))) {
                int body = at + 8;
                if (messages.getShort(at) == CONTINUATION_MESSAGE) {
                    blocks.add(new long[] {messages.getLong(body), messages.getLong(body + 8)});
                } else if (messages.getShort(at) == LAYOUT_MESSAGE
                        && messages.get(body) == 3
                        && messages.get(body + 1) == 2
                        && messages.getLong(body + 3) == UNDEFINED) {
                    return base + block[0] + body + 3;
                }
            }
        }
        throw new MpiException(
                "cannot compress " + grid.spec().path() + ": this HDF5 library has laid it out in an unknown way");
    }

    private long nodesFor(long entries) {
        return (entries + nodeEntries - 1) / nodeEntries;
    }

    private int nodeBytes() {
        int keyBytes = 8 + Long.BYTES * (grid.spec().rowShape().size() + 2);
        return NODE_HEADER + nodeEntries * Long.BYTES + (nodeEntries + 1) * keyBytes;
    }

    private static ByteBuffer read(SpillFile file, long position, int length) {
        ByteBuffer bytes = buffer(length);
        file.read(position, bytes);
        return bytes.flip();
    }

    private static ByteBuffer buffer(int length) {
        return ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
    }
}
