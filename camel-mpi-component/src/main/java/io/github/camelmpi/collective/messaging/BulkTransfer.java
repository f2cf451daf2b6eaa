package io.github.camelmpi.collective.messaging;

import io.github.camelmpi.support.concurrent.IdleStrategy;
import io.github.camelmpi.transport.Channel;
import io.github.camelmpi.transport.Primitive;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Large transfers, straight between the members' buffers. They cannot be given up, so they run only after a commit.
 * Memory that MPI cannot use passes through a staging area, chunk by chunk. Ranks are numbers in the world.
 */
public final class BulkTransfer {

    /** The most that one message carries, which keeps every count far below 2 GiB. */
    public static final int CHUNK_BYTES = 4 << 20;

    private static final int TAG = 2;

    private final Channel channel;
    private ByteBuffer memory = ByteBuffer.allocate(0);

    public BulkTransfer(Channel channel) {
        this.channel = channel;
    }

    /** Allocates what transfers need. Call it before the commit, while failing is still possible. */
    public void reserve() {
        if (memory.capacity() == 0) {
            memory = ByteBuffer.allocateDirect(3 * CHUNK_BYTES);
        }
    }

    /** Room for one chunk, which transfers leave alone. */
    public Buffer scratch(Primitive type) {
        return area(2, type);
    }

    public void send(Buffer out, int destination) {
        sendReceive(out, destination, out.slice(0, 0), destination);
    }

    public void receive(Buffer in, int source) {
        sendReceive(in.slice(0, 0), source, in, source);
    }

    /** Sends one buffer while it fills another. The peers' buffers are as long. */
    void sendReceive(Buffer out, int destination, Buffer in, int source) {
        Primitive type = Primitive.of(out);
        int chunk = CHUNK_BYTES / type.bytes();
        for (long done = 0; done < Math.max(out.remaining(), in.remaining()); done += chunk) {
            Buffer leaving = part(out, done, chunk);
            Buffer target = part(in, done, chunk);
            boolean staged = !type.isNative(in);
            Buffer incoming = staged ? area(1, type).limit(target.remaining()) : target;
            Channel.Request receiving = incoming.hasRemaining() ? channel.receive(incoming, source, TAG) : null;
            if (leaving.hasRemaining()) {
                Buffer sent = type.isNative(out)
                        ? leaving
                        : type.copy(leaving, area(0, type).limit(leaving.remaining()));
                complete(channel.send(sent, destination, TAG));
            }
            complete(receiving);
            if (staged) {
                type.copy(incoming, target);
            }
        }
    }

    /** Up to {@code length} elements, from {@code offset} after the buffer's position. */
    public static Buffer part(Buffer buffer, long offset, int length) {
        int skipped = (int) Math.min(offset, buffer.remaining());
        return buffer.slice(buffer.position() + skipped, Math.min(length, buffer.remaining() - skipped));
    }

    private Buffer area(int index, Primitive type) {
        return type.view(memory.slice(index * CHUNK_BYTES, CHUNK_BYTES));
    }

    private static void complete(Channel.@Nullable Request request) {
        IdleStrategy idle = IdleStrategy.peerWait();
        while (request != null && !request.test()) {
            idle.idle();
        }
    }
}
