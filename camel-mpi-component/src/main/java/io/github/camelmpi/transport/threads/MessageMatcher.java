package io.github.camelmpi.transport.threads;

import io.github.camelmpi.transport.Channel;
import io.github.camelmpi.transport.Primitive;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Matches the messages to one rank with its receives. As in MPI, only a small send completes before it is received. */
final class MessageMatcher {

    private static final int EAGER_BYTES = 4096;

    /** One side of a message. */
    private static final class Side implements Channel.Request {
        final Buffer data;
        final int source;
        final int tag;
        volatile boolean complete;

        Side(Buffer data, int source, int tag) {
            this.data = data.slice();
            this.source = source;
            this.tag = tag;
        }

        @Override
        public boolean test() {
            return complete;
        }
    }

    private final Deque<Side> sends = new ArrayDeque<>();
    private final Deque<Side> receives = new ArrayDeque<>();

    synchronized Channel.Request deliver(Buffer data, int source, int tag) {
        Side receive = first(receives, source, tag);
        int bytes = Primitive.remainingBytes(data);
        boolean eager = receive == null && bytes <= EAGER_BYTES;
        Primitive type = Primitive.of(data);
        Side send = new Side(eager ? type.copy(data, type.view(ByteBuffer.allocate(bytes))) : data, source, tag);
        send.complete = eager;
        if (receive == null) {
            sends.add(send);
        } else {
            receives.remove(receive);
            transfer(send, receive);
        }
        return send;
    }

    synchronized Channel.@Nullable Envelope probe(int source, int tag) {
        Side send = first(sends, source, tag);
        return send == null ? null : new Channel.Envelope(send.source, Primitive.remainingBytes(send.data));
    }

    synchronized Channel.Request receive(Buffer data, int source, int tag) {
        Side receive = new Side(data, source, tag);
        Side send = first(sends, source, tag);
        if (send == null) {
            receives.add(receive);
        } else {
            sends.remove(send);
            transfer(send, receive);
        }
        return receive;
    }

    synchronized void clear() {
        sends.clear();
        receives.clear();
    }

    private static void transfer(Side send, Side receive) {
        Primitive.of(send.data).copy(send.data, receive.data);
        send.complete = true;
        receive.complete = true;
    }

    private static @Nullable Side first(Deque<Side> waiting, int source, int tag) {
        for (Side side : waiting) {
            if (side.tag == tag && (side.source == source || source == Channel.ANY_SOURCE)) {
                return side;
            }
        }
        return null;
    }
}
