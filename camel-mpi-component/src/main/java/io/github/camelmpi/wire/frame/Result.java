package io.github.camelmpi.wire.frame;

import io.github.camelmpi.api.TaskFailedException.Remote;
import io.github.camelmpi.wire.ByteReader;
import io.github.camelmpi.wire.ByteWriter;
import io.github.camelmpi.wire.Slice;
import io.github.camelmpi.wire.payload.Payloads;

/**
 * How one assignment ended.
 *
 * @param value the encoded result, or what {@link #encode} made of the exception
 * @param headers an encoded map, or empty
 */
public record Result(long id, Status status, long durationNanos, Slice value, Slice headers) {

    public enum Status {
        RETURNED,
        THREW,
        /** It threw only because another member of its group failed. */
        RELEASED,
        TIMED_OUT,
        CANCELLED
    }

    public static Slice encode(Remote thrown) {
        return new ByteWriter(256, Payloads.MAX_BYTES)
                .putString(thrown.type())
                .putString(thrown.message())
                .putString(thrown.trace())
                .putByte(thrown.invalidInput() ? 1 : 0)
                .slice();
    }

    public Remote thrown() {
        ByteReader source = new ByteReader(value);
        return new Remote(source.getString(), source.getString(), source.getString(), source.getByte() != 0);
    }
}
