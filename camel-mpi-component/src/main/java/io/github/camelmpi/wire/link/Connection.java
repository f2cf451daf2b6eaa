package io.github.camelmpi.wire.link;

import io.github.camelmpi.wire.frame.Packet;
import io.github.camelmpi.wire.frame.PacketReader;
import io.github.camelmpi.wire.frame.PacketWriter;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.function.Consumer;

/** One end of the link, after the handshake. One thread owns it, and no call blocks. */
public final class Connection implements Closeable {

    private static final int BUFFER_BYTES = 256 << 10;

    /** Bounds one call, so that a large payload does not hold up the owner's other duties. */
    private static final int BUFFERS_PER_CALL = 16;

    private final SocketChannel channel;
    private final SelectionKey key;
    private final PacketReader reader;
    private final PacketWriter writer = new PacketWriter();
    private final ByteBuffer in = ByteBuffer.allocateDirect(BUFFER_BYTES);
    private final ByteBuffer out = ByteBuffer.allocateDirect(BUFFER_BYTES).flip();
    private boolean paused;

    /** The selector wakes whenever {@link #read} or {@link #flush} has something to do. */
    public Connection(SocketChannel channel, Selector selector, long maxPayloadBytes) throws IOException {
        this.channel = channel;
        key = channel.configureBlocking(false).register(selector, SelectionKey.OP_READ);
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
            if (!out.hasRemaining()) {
                writer.drainTo(out.clear());
                out.flip();
            }
            wrote |= channel.write(out) > 0;
            if (out.hasRemaining()) {
                break;
            }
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
        return !out.hasRemaining() && writer.remaining() == 0;
    }

    /** Passes on the packets that have arrived, and tells whether any byte had; throws when the link has closed. */
    public boolean read(Consumer<Packet> consumer) throws IOException {
        if (paused) {
            return false;
        }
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
        channel.close();
    }
}
