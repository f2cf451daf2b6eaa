package io.github.camelmpi.rank;

import io.github.camelmpi.transport.Channel;
import io.github.camelmpi.wire.BufferPool;
import io.github.camelmpi.wire.frame.Packet;
import io.github.camelmpi.wire.frame.PacketReader;
import io.github.camelmpi.wire.frame.PacketWriter;
import io.github.camelmpi.wire.payload.Payloads;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Carries packets between ranks, as one stream of bytes per pair, cut into messages of bounded size. Small packets
 * share a message and large ones need no large buffer. Nothing blocks, so a stopped rank holds up no other.
 */
final class PacketChannel {

    private static final int TAG = 1;
    private static final int SMALL_BYTES = 4 << 10;
    private static final int LARGE_BYTES = 256 << 10;
    private static final int SENDS_PER_PEER = 4;
    private static final int RECEIVES_PER_POLL = 64;

    private record Transfer(ByteBuffer buffer, Channel.Request request) {}

    private static final class Peer {
        final PacketWriter writer = new PacketWriter(BufferPool::release);
        final PacketReader reader = new PacketReader(Payloads.MAX_BYTES);
        final ArrayDeque<Transfer> sends = new ArrayDeque<>();
        final ArrayDeque<Transfer> receives = new ArrayDeque<>();

        boolean isSending() {
            return writer.remaining() > 0 || !sends.isEmpty();
        }
    }

    private final Channel channel;
    private final @Nullable Peer[] peers;
    private final BitSet active = new BitSet();
    private final ArrayDeque<ByteBuffer> small = new ArrayDeque<>();
    private final ArrayDeque<ByteBuffer> large = new ArrayDeque<>();

    PacketChannel(Channel channel) {
        this.channel = channel;
        peers = new Peer[channel.size()];
    }

    void send(int destination, Packet packet) {
        peer(destination).writer.add(packet);
        active.set(destination);
    }

    /** Passes on the packets that have arrived, and tells whether any byte had. */
    boolean receive(Consumer<Packet> packets) {
        for (int i = 0; i < RECEIVES_PER_POLL && peers.length > 1; i++) {
            Channel.Envelope envelope = channel.probe(Channel.ANY_SOURCE, TAG);
            if (envelope == null) {
                break;
            }
            ByteBuffer buffer = borrow(envelope.bytes()).limit(envelope.bytes());
            peer(envelope.source()).receives.add(new Transfer(buffer, channel.receive(buffer, envelope.source(), TAG)));
            active.set(envelope.source());
        }
        boolean moved = false;
        for (int rank = active.nextSetBit(0); rank >= 0; rank = active.nextSetBit(rank + 1)) {
            Peer peer = peer(rank);
            for (ByteBuffer done = completed(peer.receives); done != null; done = completed(peer.receives)) {
                peer.reader.read(done, packets);
                recycle(done);
                moved = true;
            }
        }
        return moved;
    }

    /** Sends what there is room for, and tells whether it sent anything. */
    boolean flush() {
        boolean moved = false;
        for (int rank = active.nextSetBit(0); rank >= 0; rank = active.nextSetBit(rank + 1)) {
            Peer peer = peer(rank);
            for (ByteBuffer done = completed(peer.sends); done != null; done = completed(peer.sends)) {
                recycle(done);
            }
            while (peer.writer.remaining() > 0 && peer.sends.size() < SENDS_PER_PEER) {
                ByteBuffer buffer = borrow(peer.writer.remaining());
                peer.writer.drainTo(buffer);
                peer.sends.add(new Transfer(buffer, channel.send(buffer.flip(), rank, TAG)));
                moved = true;
            }
            if (!peer.isSending() && peer.receives.isEmpty() && !peer.reader.isMidPacket()) {
                active.clear(rank);
            }
        }
        return moved;
    }

    /** How many bytes wait for {@link #flush}. */
    long backlog() {
        long bytes = 0;
        for (int rank = active.nextSetBit(0); rank >= 0; rank = active.nextSetBit(rank + 1)) {
            bytes += peer(rank).writer.remaining();
        }
        return bytes;
    }

    /** Whether a message is on its way, which moves only while MPI is polled. */
    boolean isMidTransfer() {
        return !active.isEmpty();
    }

    boolean isSendingTo(int rank) {
        return peer(rank).isSending();
    }

    private static @Nullable ByteBuffer completed(ArrayDeque<Transfer> transfers) {
        Transfer first = transfers.peek();
        return first != null && first.request().test() ? transfers.remove().buffer() : null;
    }

    private Peer peer(int rank) {
        Peer peer = peers[rank];
        if (peer == null) {
            peer = new Peer();
            peers[rank] = peer;
        }
        return peer;
    }

    private ByteBuffer borrow(long bytes) {
        ByteBuffer free = (bytes <= SMALL_BYTES ? small : large).poll();
        return free != null
                ? free.clear()
                : ByteBuffer.allocateDirect(bytes <= SMALL_BYTES ? SMALL_BYTES : LARGE_BYTES);
    }

    private void recycle(ByteBuffer buffer) {
        (buffer.capacity() == SMALL_BYTES ? small : large).push(buffer);
    }
}
