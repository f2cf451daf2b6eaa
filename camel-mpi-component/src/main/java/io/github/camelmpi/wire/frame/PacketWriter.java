package io.github.camelmpi.wire.frame;

import io.github.camelmpi.wire.ByteWriter;
import io.github.camelmpi.wire.Slice;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.function.Consumer;

/** Turns packets into a stream of bytes, taken a buffer at a time, so that no buffer need be as large as a packet. */
public final class PacketWriter {

    private final ArrayDeque<Slice> parts = new ArrayDeque<>();
    private final Consumer<Slice> whenTaken;
    private int taken;
    private long remaining;

    /** @param whenTaken gets each part of a packet once it is no longer needed here */
    public PacketWriter(Consumer<Slice> whenTaken) {
        this.whenTaken = whenTaken;
    }

    public void add(Packet packet) {
        int length = 0;
        for (Slice part : packet.body()) {
            length = Math.addExact(length, part.length());
        }
        ByteWriter header = new ByteWriter(Packet.HEADER_BYTES, Packet.HEADER_BYTES);
        parts.add(
                header.putInt(length).putInt(packet.job()).putInt(packet.rank()).slice());
        parts.addAll(packet.body());
        remaining += Packet.HEADER_BYTES + (long) length;
    }

    /** How many bytes wait to be taken. */
    public long remaining() {
        return remaining;
    }

    /** Moves as many bytes as fit. */
    public void drainTo(ByteBuffer buffer) {
        for (Slice part = parts.peek(); part != null; part = parts.peek()) {
            int count = Math.min(buffer.remaining(), part.length() - taken);
            buffer.put(part.bytes(), part.offset() + taken, count);
            taken += count;
            remaining -= count;
            if (taken < part.length()) {
                return;
            }
            whenTaken.accept(parts.remove());
            taken = 0;
        }
    }
}
