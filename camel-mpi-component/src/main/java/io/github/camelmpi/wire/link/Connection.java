package io.github.camelmpi.wire.link;

import io.github.camelmpi.wire.Slice;
import io.github.camelmpi.wire.frame.Packet;
import io.github.camelmpi.wire.frame.PacketReader;
import io.github.camelmpi.wire.frame.PacketWriter;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One end of the link, after the handshake. One thread owns it, and no call blocks. */
public final class Connection implements Closeable {

    /** Hears of a connection, on the thread that owns it. */
    public interface Owner {

        /** {@link LinkSelector#select} has found it ready. This must not use the connection. */
        default void onReady() {}

        /** It has no more use for this part of a packet. */
        default void onSent(Slice part) {}
    }

    /** Bounds one call, so that a large payload does not hold up the owner's other duties. */
    private static final int BUFFERS_PER_CALL = 16;

    private final SocketChannel channel;
    private final SelectionKey key;
    private final PacketReader reader;
    private final PacketWriter writer;
    private final LinkSelector shared;

    /** What the socket has not yet taken of the bytes that have left the writer. */
    private @Nullable ByteBuffer out;

    private boolean paused;

    public Connection(SocketChannel channel, LinkSelector shared, long maxPayloadBytes, Owner owner)
            throws IOException {
        writer = new PacketWriter(owner::onSent);
        this.channel = channel;
        this.shared = shared;
        key = channel.configureBlocking(false).register(shared.selector, SelectionKey.OP_READ, owner);
        reader = new PacketReader(maxPayloadBytes);
    }

    /** Queues a packet for {@link #flush}. */
    public void send(Packet packet) {
        writer.add(packet);
    }

    /** Writes what the socket takes, and tells whether it took anything. */
    public boolean flush() throws IOException {
        boolean wrote = false;
        for (int i = 0; i < BUFFERS_PER_CALL && !isFlushed(); i++) {
            if (out == null) {
                out = shared.borrow();
                writer.drainTo(out);
                out.flip();
            }
            wrote |= channel.write(out) > 0;
            if (out.hasRemaining()) {
                break;
            }
            shared.recycle(out);
            out = null;
        }
        key.interestOps((paused ? 0 : SelectionKey.OP_READ) | (isFlushed() ? 0 : SelectionKey.OP_WRITE));
        return wrote;
    }

    /** While paused, {@link #read} takes nothing, so the other end has to wait. */
    public void pauseReading(boolean paused) {
        this.paused = paused;
    }

    /** How many bytes wait for {@link #flush}. */
    public long backlog() {
        return writer.remaining();
    }

    public boolean isFlushed() {
        return out == null && writer.remaining() == 0;
    }

    /** Passes on the packets that have arrived, and tells whether any byte had; throws when the link has closed. */
    public boolean read(Consumer<Packet> consumer) throws IOException {
        if (paused) {
            return false;
        }
        ByteBuffer in = shared.in;
        for (int i = 0; i < BUFFERS_PER_CALL; i++) {
            int count = channel.read(in.clear());
            if (count < 0) {
                throw new EOFException("the link closed");
            }
            reader.read(in.flip(), consumer);
            if (count == 0 || !reader.isMidPacket()) {
                return count > 0 || i > 0;
            }
        }
        return true;
    }

    @Override
    public void close() throws IOException {
        out = null;
        channel.close();
    }
}
