package io.github.camelmpi.collective.movement;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.collective.messaging.BulkTransfer;
import io.github.camelmpi.collective.messaging.ProcessGroup;
import io.github.camelmpi.transport.Primitive;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Function;

/**
 * Moves blocks in a pattern: every operation that does not compute. Each sender declares its blocks' lengths in
 * the agreement, and sends small blocks inline, so that most calls end there.
 */
public final class BufferMovement {

    private final ProcessGroup group;
    private final MovementPattern pattern;
    private final Primitive type;
    private final Buffer[] blocks;
    private ByteBuffer[] headers = {};

    /** @param blocks this rank's; none if it does not send */
    public BufferMovement(ProcessGroup group, MovementPattern pattern, Primitive type, Buffer[] blocks) {
        this.group = group;
        this.pattern = pattern;
        this.type = type;
        this.blocks = blocks;
    }

    /** Consecutive parts of a buffer. A part that covers it is the buffer itself. */
    public static Buffer[] cut(Buffer whole, int[] lengths) {
        long total = 0;
        Buffer[] parts = new Buffer[lengths.length];
        for (int i = 0; i < parts.length; i++) {
            if (lengths[i] < 0) {
                throw new InvalidInputException("a count is negative: " + Arrays.toString(lengths));
            }
            parts[i] =
                    total == 0 && lengths[i] == whole.remaining() ? whole : BulkTransfer.part(whole, total, lengths[i]);
            total += lengths[i];
        }
        if (total > whole.remaining()) {
            throw new InvalidInputException(
                    "the counts add up to " + total + " elements, but the buffer has " + whole.remaining());
        }
        return parts;
    }

    /** A length that an array can have. */
    public static int arrayLength(long elements, String call) {
        if (elements > Integer.MAX_VALUE - 8) {
            throw new InvalidInputException(
                    call + " would give " + elements + " elements, more than an array holds: work in parts");
        }
        return (int) elements;
    }

    /** One byte that says whether the blocks are inline, their lengths, and then the blocks if they are. */
    private byte[] header() {
        long bytes = 0;
        for (Buffer block : blocks) {
            bytes += (long) block.remaining() * type.bytes();
        }
        boolean inline = bytes
                <= (long) group.inlineBytes() * (pattern.source() == MovementPattern.ALL ? 1 : (group.size() + 1) / 2);
        ByteBuffer header = ByteBuffer.allocate(lengthAt(blocks.length) + (inline ? (int) bytes : 0));
        header.put((byte) (inline ? 1 : 0));
        for (Buffer block : blocks) {
            header.putInt(block.remaining());
        }
        Buffer content = type.view(header);
        for (int i = 0; inline && i < blocks.length; i++) {
            type.copy(blocks[i], content).position(content.position() + blocks[i].remaining());
        }
        return header.array();
    }

    /**
     * Returns what arrived, by source.
     *
     * @param target given how much comes from each member, receive buffers of just those lengths
     */
    public Buffer[] run(Function<int[], Buffer[]> target) {
        headers = group.agree(pattern.call(), header());
        int[] lengths = new int[group.size()];
        boolean inBulk = false;
        for (int source = 0; source < lengths.length; source++) {
            inBulk |= !isInline(source);
            if (pattern.sends(source) && pattern.receives(group.rank())) {
                lengths[source] = headers[source].getInt(lengthAt(pattern.blockFor(group.rank())));
            }
        }
        Buffer[] arrived = target.apply(lengths);
        for (int source = 0; source < lengths.length; source++) {
            if (lengths[source] == 0 || (source == group.rank() && isInPlace(arrived[source]))) {
                continue;
            }
            if (isInline(source)) {
                type.copy(inlined(source, lengths[source]), arrived[source]);
            } else if (source == group.rank()) {
                type.copy(blocks[pattern.blockFor(source)], arrived[source]);
            }
        }
        if (inBulk) {
            group.bulk().reserve();
            group.commit(pattern.call());
            if (pattern.isBroadcast()) {
                binomialTree(arrived[pattern.source()]);
            } else {
                pairwise(arrived);
            }
        }
        return arrived;
    }

    @SuppressWarnings("ReferenceEquality") // equal content is not the same memory
    private boolean isInPlace(Buffer target) {
        return target == blocks[0];
    }

    private static int lengthAt(int block) {
        return 1 + block * Integer.BYTES;
    }

    private boolean isInline(int source) {
        return headers[source].get(0) == 1;
    }

    private Buffer inlined(int source, int length) {
        ByteBuffer header = headers[source];
        int before = 0;
        for (int block = 0; block < pattern.blockFor(group.rank()); block++) {
            before += header.getInt(lengthAt(block));
        }
        return type.view(header.position(lengthAt(pattern.personalized() ? group.size() : 1)))
                .slice(before, length);
    }

    private void pairwise(Buffer[] arrived) {
        Buffer nothing = arrived[0].slice(0, 0);
        group.exchange(
                to -> isInline(group.rank()) || !pattern.receives(to) ? nothing : blocks[pattern.blockFor(to)],
                from -> isInline(from) ? nothing : arrived[from]);
    }

    /** A binomial tree: the members that have the data double at each step. */
    private void binomialTree(Buffer data) {
        int size = group.size();
        int position = (group.rank() + size - pattern.source()) % size;
        for (int holders = 1; holders < size; holders *= 2) {
            if (position < holders && position + holders < size) {
                group.bulk().send(data, group.inWorld((group.rank() + holders) % size));
            } else if (position >= holders && position < 2 * holders) {
                group.bulk().receive(data, group.inWorld((group.rank() + size - holders) % size));
            }
        }
    }
}
