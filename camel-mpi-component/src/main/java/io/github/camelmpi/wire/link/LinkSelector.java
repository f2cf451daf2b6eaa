package io.github.camelmpi.wire.link;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Selector;
import java.util.ArrayDeque;

/** What the connections of one thread share: its selector, and their buffers, so that an idle one holds none. */
public final class LinkSelector {

    private static final int BUFFER_BYTES = 256 << 10;

    /** With so few connections, trying to read each costs less than asking which have input. */
    private static final int FEW = 4;

    final Selector selector;

    /** Each read is over before the next begins. */
    final ByteBuffer in = ByteBuffer.allocateDirect(BUFFER_BYTES);

    private final ArrayDeque<ByteBuffer> free = new ArrayDeque<>();

    /** The selector wakes whenever a connection has something to read or to flush. */
    public LinkSelector(Selector selector) {
        this.selector = selector;
    }

    /** Whether there are so many connections that only those that are ready should be served. */
    public boolean hasMany() {
        return selector.keys().size() > FEW;
    }

    /** Without waiting, tells the owner of each connection that can be read, or flushed further. */
    public void select() throws IOException {
        selector.selectNow(key -> ((Connection.Owner) key.attachment()).onReady());
    }

    ByteBuffer borrow() {
        return free.isEmpty()
                ? ByteBuffer.allocateDirect(BUFFER_BYTES)
                : free.pop().clear();
    }

    void recycle(ByteBuffer buffer) {
        if (free.size() < FEW) {
            free.push(buffer);
        }
    }
}
