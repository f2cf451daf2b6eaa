package io.github.camelmpi.wire.frame;

import io.github.camelmpi.wire.BufferPool;
import io.github.camelmpi.wire.MalformedDataException;
import io.github.camelmpi.wire.Slice;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds the packets in a stream of bytes that arrives in pieces of any size. */
public final class PacketReader {

    private final ByteBuffer header = ByteBuffer.allocate(Packet.HEADER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    private final long limit;
    private byte @Nullable [] body;
    private int length;
    private int filled;

    /** Refuses a packet that is too long for a payload of {@code maxPayloadBytes}. */
    public PacketReader(long maxPayloadBytes) {
        limit = maxPayloadBytes + Packet.SLACK_BYTES;
    }

    /** Takes all the bytes, and gives each packet that they complete to the consumer. */
    public void read(ByteBuffer bytes, Consumer<Packet> consumer) {
        while (bytes.hasRemaining()) {
            byte[] target = body;
            if (target == null) {
                readHeader(bytes);
                continue;
            }
            int count = Math.min(bytes.remaining(), length - filled);
            bytes.get(target, filled, count);
            filled += count;
            if (filled == length) {
                body = null;
                consumer.accept(new Packet(header.getInt(4), header.getInt(8), List.of(new Slice(target, 0, length))));
            }
        }
    }

    /** Whether a packet has begun and not ended. */
    public boolean isMidPacket() {
        return body != null || header.position() > 0;
    }

    private void readHeader(ByteBuffer bytes) {
        while (header.hasRemaining() && bytes.hasRemaining()) {
            header.put(bytes.get());
        }
        if (!header.hasRemaining()) {
            header.clear();
            length = header.getInt(0);
            if (length < 1 || length > limit) {
                throw new MalformedDataException("a frame of " + length + " bytes, expected 1 to " + limit);
            }
            body = BufferPool.take(length);
            filled = 0;
        }
    }
}
