package io.github.camelmpi.wire.frame;

import io.github.camelmpi.wire.MalformedDataException;
import io.github.camelmpi.wire.Slice;
import java.util.List;

/**
 * An encoded frame and its address, which is all that rank 0 needs to relay it.
 *
 * @param job which launch of the world it belongs to
 * @param rank the rank that it goes to or comes from; the other end is the host
 * @param body the encoded frame, in parts so that large payloads are not copied into it
 */
public record Packet(int job, int rank, List<Slice> body) {

    /** The body's length, the job and the rank. */
    static final int HEADER_BYTES = 12;

    /** How much a frame may hold besides one payload of the largest size. */
    public static final int SLACK_BYTES = 64 << 20;

    /** A frame is closed once its payloads pass this size. */
    public static final int BATCH_BYTES = 4 << 20;

    public static Packet of(int job, int rank, Frame frame) {
        return new Packet(job, rank, FrameWriter.write(frame));
    }

    /** Decodes a packet that a {@link PacketReader} gave; throws {@link MalformedDataException} if it is no frame. */
    public Frame frame() {
        return FrameReader.read(body.get(0));
    }

    /** Whether a packet that a {@link PacketReader} gave is {@link Frame.Stopped}, without decoding any other. */
    public boolean isLast() {
        Slice bytes = body.get(0);
        return bytes.bytes()[bytes.offset()] == FrameType.STOPPED.ordinal();
    }
}
