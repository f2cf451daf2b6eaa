package io.github.camelmpi.collective.messaging;

import io.github.camelmpi.support.concurrent.IdleStrategy;
import io.github.camelmpi.transport.Channel;
import io.github.camelmpi.transport.Primitive;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Large transfers, straight between the members' buffers. They cannot be given up, so they run only after a commit.
 * Memory that MPI cannot use passes through a staging area, piece by piece. Ranks are numbers in the world.
 */
public final class BulkTransfer {

    /** The most that one message carries, which keeps every count far below 2 GiB. */
    public static final int PIECE_BYTES = 4 << 20;

    private static final int TAG = 2;

    private final Channel channel;
    private ByteBuffer memory = ByteBuffer.allocate(0);

    public BulkTransfer(Channel channel) {
        this.channel = channel;
    }

    /** Allocates what transfers need. Call it before the commit, while failing is still possible. */
    public void reserve() {
        if (memory.capacity() == 0) {
            memory = ByteBuffer.allocateDirect(3 * PIECE_BYTES);
        }
    }

    /** Room for one piece, which transfers leave alone. */
    public Buffer scratch(Primitive type) {
        return area(2, type);
    }

    public void send(Buffer out, int destination) {
        swap(out, destination, out.slice(0, 0), destination);
    }

    public void receive(Buffer in, int source) {
        swap(in.slice(0, 0), source, in, source);
    }

    /** Sends one buffer while it fills another. The peers' buffers are as long. */
    void swap(Buffer out, int destination, Buffer in, int source) {
        Primitive type = Primitive.of(out);
        int piece = PIECE_BYTES / type.bytes();
        for (long done = 0; done < Math.max(out.remaining(), in.remaining()); done += piece) {
            Buffer leaving = part(out, done, piece);
            Buffer target = part(in, done, piece);
            boolean staged = !type.isNative(in);
            Buffer landing = staged ? area(1, type).limit(target.remaining()) : target;
            Channel.Request receiving = landing.hasRemaining() ? channel.receive(landing, source, TAG) : null;
            if (leaving.hasRemaining()) {
                Buffer sent = type.isNative(out)
                        ? leaving
                        : type.copy(leaving, area(0, type).limit(leaving.remaining()));
                complete(channel.send(sent, destination, TAG));
            }
            complete(receiving);
            if (staged) {
                type.copy(landing, target);
            }
        }
    }

    /** Up to {@code length} elements, from {@code offset} after the buffer's position. */
    public static Buffer part(Buffer buffer, long offset, int length) {
        int skipped = (int) Math.min(offset, buffer.remaining());
        return buffer.slice(buffer.position() + skipped, Math.min(length, buffer.remaining() - skipped));
    }

    private Buffer area(int index, Primitive type) {
        return type.view(memory.slice(index * PIECE_BYTES, PIECE_BYTES));
    }

    private static void complete(Channel.@Nullable Request request) {
        IdleStrategy idle = IdleStrategy.peerWait();
        while (request != null && !request.test()) {
            idle.idle();
        }
    }
}
