package io.github.camelmpi.rank;

import io.github.camelmpi.support.concurrent.IdleStrategy;
import io.github.camelmpi.transport.Channel;
import io.github.camelmpi.wire.frame.Frame;
import io.github.camelmpi.wire.frame.Packet;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** The uplink of every rank but 0: over MPI to rank 0, which relays. */
final class WorkerUplink implements Uplink {

    private final Thread control = Thread.currentThread();
    private final PacketChannel packets;
    private final int rank;
    private int job;

    WorkerUplink(Channel channel) {
        packets = new PacketChannel(channel);
        rank = channel.rank();
    }

    @Override
    public void send(Frame frame) {
        packets.send(0, Packet.of(job, rank, frame));
    }

    @Override
    public boolean poll(Consumer<Frame> frames) {
        boolean sent = packets.flush();
        boolean received = packets.receive(packet -> {
            job = packet.job();
            frames.accept(packet.frame());
        });
        return sent || received;
    }

    @Override
    public void sendHeartbeat() {
        send(new Frame.Heartbeat());
    }

    @Override
    public boolean expectsHeartbeats() {
        return true;
    }

    @Override
    public boolean isDrained() {
        return !packets.isSendingTo(0);
    }

    /** While a task runs, nothing that arrives can start, and its end wakes this thread. */
    @Override
    public void sleep(long nanos, boolean taskIsRunning) {
        LockSupport.parkNanos(
                taskIsRunning && !packets.isMidTransfer() ? IdleStrategy.MAX_EVENT_LOOP_PARK_NANOS : nanos);
    }

    @Override
    public void wake() {
        LockSupport.unpark(control);
    }

    @Override
    public void haltOthers() {}

    @Override
    public void close() {}
}
