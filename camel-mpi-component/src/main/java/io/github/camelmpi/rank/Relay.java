package io.github.camelmpi.rank;

import io.github.camelmpi.support.concurrent.IdleStrategy;
import io.github.camelmpi.support.concurrent.SelectorParker;
import io.github.camelmpi.transport.Channel;
import io.github.camelmpi.wire.BufferPool;
import io.github.camelmpi.wire.Slice;
import io.github.camelmpi.wire.frame.Frame;
import io.github.camelmpi.wire.frame.Packet;
import io.github.camelmpi.wire.link.Connection;
import io.github.camelmpi.wire.link.LinkSelector;
import io.github.camelmpi.wire.payload.Payloads;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.BitSet;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Rank 0's uplink: it holds the link, and passes the other ranks' packets between it and MPI without decoding them. */
final class Relay implements Uplink, Connection.Owner {

    private static final long SHORTEST_SELECT_NANOS = 1_000_000;
    private static final Duration HALT_TIMEOUT = Duration.ofMillis(200);

    /** Well within the work that the other ranks hold ahead of time. */
    private static final long BUSY_SLEEP_NANOS = 5_000_000;

    /** With more than this waiting to go one way, no more is taken from the other side. */
    private static final long BACKLOG_BYTES = 32 << 20;

    private final SelectorParker parker = new SelectorParker();
    private final Connection link;
    private final boolean overTcp;
    private final PacketChannel packets;
    private final BitSet serving = new BitSet();
    private int job;
    private long relayedAt = System.nanoTime();

    Relay(Channel channel, SocketChannel socket) throws IOException {
        overTcp = socket.getRemoteAddress() instanceof InetSocketAddress;
        link = new Connection(socket, new LinkSelector(parker.selector()), Payloads.MAX_BYTES, this);
        packets = new PacketChannel(channel);
        serving.set(1, channel.size());
    }

    @Override
    public void send(Frame frame) {
        link.send(Packet.of(job, 0, frame));
    }

    @Override
    public boolean poll(Consumer<Frame> frames) throws IOException {
        link.pauseReading(packets.backlog() > BACKLOG_BYTES);
        boolean moved = link.flush();
        if (link.backlog() <= BACKLOG_BYTES && packets.receive(this::toHost)) {
            moved = true;
            link.flush();
        }
        moved |= link.read(packet -> fromHost(packet, frames));
        moved |= packets.flush();
        return moved;
    }

    @Override
    public void onSent(Slice part) {
        BufferPool.release(part);
    }

    private void toHost(Packet packet) {
        if (packet.isLast()) {
            serving.clear(packet.rank());
        }
        link.send(packet);
    }

    private void fromHost(Packet packet, Consumer<Frame> frames) {
        job = packet.job();
        if (packet.rank() == 0) {
            frames.accept(packet.frame());
        } else if (serving.get(packet.rank())) {
            packets.send(packet.rank(), packet);
            relayedAt = System.nanoTime();
        }
    }

    @Override
    public void sendHeartbeat() {
        send(new Frame.Heartbeat());
        toWorkers(new Frame.Heartbeat());
    }

    @Override
    public boolean expectsHeartbeats() {
        return overTcp;
    }

    @Override
    public boolean isDrained() {
        return serving.isEmpty() && link.isFlushed();
    }

    /** A selector hears the link at once but sleeps for whole milliseconds, which is too long when MPI is due. */
    @Override
    public void sleep(long nanos, boolean taskIsRunning) throws IOException {
        boolean answerIsDue = !taskIsRunning && System.nanoTime() - relayedAt < SHORTEST_SELECT_NANOS;
        if (nanos < SHORTEST_SELECT_NANOS && (answerIsDue || packets.isMidTransfer())) {
            LockSupport.parkNanos(nanos);
        } else {
            parker.park(taskIsRunning ? Math.max(nanos, BUSY_SLEEP_NANOS) : nanos);
        }
    }

    @Override
    public void wake() {
        parker.unpark();
    }

    @Override
    public void haltOthers() {
        toWorkers(new Frame.Halt());
        IdleStrategy idle = IdleStrategy.peerWait();
        packets.flush();
        while (serving.stream().anyMatch(packets::isSendingTo) && !idle.hasIdledFor(HALT_TIMEOUT)) {
            idle.idle();
            packets.flush();
        }
    }

    private void toWorkers(Frame frame) {
        serving.stream().forEach(rank -> packets.send(rank, Packet.of(job, rank, frame)));
    }

    @Override
    public void close() throws IOException {
        try (parker) {
            link.close();
        }
    }
}
