package io.github.camelmpi.wire.frame;

import io.github.camelmpi.api.TaskFailedException.Remote;
import io.github.camelmpi.wire.Slice;
import io.github.camelmpi.wire.payload.PlainRecords;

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
        return Slice.of(PlainRecords.encode(thrown, Remote.class));
    }

    public Remote thrown() {
        return PlainRecords.decode(value, Remote.class);
    }
}
