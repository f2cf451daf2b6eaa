package io.github.camelmpi.world.remote.protocol;

import io.github.camelmpi.wire.Slice;
import io.github.camelmpi.wire.payload.PlainRecords;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One end of an ordered exchange of messages that outlasts the connections under it. Each message is kept until the
 * other end acknowledges it, and sent again on the next connection.
 *
 * <p>A segment is a message's sequence number, the number of the last message received, and the message. One with the
 * number 0 has no message, and is a sign of life. Any thread may call it.
 */
public final class ResumableChannel {

    private static final int HEADER_BYTES = 2 * Long.BYTES;

    private final ArrayDeque<byte[]> unacknowledged = new ArrayDeque<>();
    private long unacknowledgedBytes;
    private long sent;
    private long received;
    private @Nullable Consumer<byte[]> wire;

    public synchronized void send(PilotMessage message) {
        byte[] body = PlainRecords.encode(message, PilotMessage.class);
        byte[] segment = ByteBuffer.allocate(HEADER_BYTES + body.length)
                .putLong(++sent)
                .putLong(received)
                .put(body)
                .array();
        unacknowledged.add(segment);
        unacknowledgedBytes += segment.length;
        if (wire != null) {
            wire.accept(segment);
        }
    }

    /** Shows that this end is alive, and acknowledges what has come. */
    public synchronized void keepAlive() {
        if (wire != null) {
            wire.accept(ByteBuffer.allocate(HEADER_BYTES)
                    .putLong(0)
                    .putLong(received)
                    .array());
        }
    }

    /** Uses a new connection, which must take segments without blocking; null while there is none. */
    public synchronized void attach(@Nullable Consumer<byte[]> connection) {
        wire = connection;
        if (connection != null) {
            unacknowledged.forEach(connection);
            keepAlive();
        }
    }

    /** The message in a segment, unless it has none or has come before. */
    public synchronized Optional<PilotMessage> receive(byte[] segment) {
        ByteBuffer header = ByteBuffer.wrap(segment);
        long sequence = header.getLong();
        long acknowledged = header.getLong();
        while (sent - unacknowledged.size() < acknowledged) {
            unacknowledgedBytes -= unacknowledged.remove().length;
        }
        if (sequence != received + 1) {
            return Optional.empty();
        }
        received = sequence;
        return Optional.of(PlainRecords.decode(
                new Slice(segment, HEADER_BYTES, segment.length - HEADER_BYTES), PilotMessage.class));
    }

    public synchronized long unacknowledgedBytes() {
        return unacknowledgedBytes;
    }
}
