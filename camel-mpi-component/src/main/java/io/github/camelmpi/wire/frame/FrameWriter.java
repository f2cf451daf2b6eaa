package io.github.camelmpi.wire.frame;

import io.github.camelmpi.wire.ByteWriter;
import io.github.camelmpi.wire.Slice;
import io.github.camelmpi.wire.payload.PlainRecords;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Encodes one frame; {@link FrameReader} is its mirror. Frequent frames are encoded by hand, since binding a result
 * takes 1.3 µs instead of 0.2 to 0.4.
 */
final class FrameWriter {

    /** A payload from this size on stays where it is, as a part of its own. */
    private static final int COPY_LIMIT = 4 << 10;

    private final List<Slice> parts = new ArrayList<>(1);
    private ByteWriter sink;

    private FrameWriter(int capacity) {
        sink = new ByteWriter(capacity, Integer.MAX_VALUE);
    }

    static List<Slice> write(Frame frame) {
        FrameWriter writer;
        if (frame instanceof Frame.Tasks tasks) {
            int capacity = 128;
            for (Assignment assignment : tasks.assignments()) {
                int input = assignment.input().length();
                capacity += 32 + assignment.exchangeId().length() + (input < COPY_LIMIT ? input : 0);
            }
            writer = new FrameWriter(capacity);
            writer.assignments(tasks.assignments());
        } else if (frame instanceof Frame.Results results) {
            writer = new FrameWriter(64 + 36 * results.results().size());
            writer.results(results.results());
        } else {
            writer = new FrameWriter(64);
            writer.control(frame);
        }
        writer.parts.add(writer.sink.slice());
        return writer.parts;
    }

    private void assignments(List<Assignment> assignments) {
        type(FrameType.TASKS).putInt(assignments.size());
        TaskDescriptor previous = null;
        for (Assignment assignment : assignments) {
            sink.putLong(assignment.id()).putInt(assignment.attempt()).putInt(assignment.tasks());
            previous = descriptor(assignment.descriptor(), previous);
            payload(assignment.input());
            payload(assignment.exchangeId());
        }
    }

    @SuppressWarnings("ReferenceEquality") // identity is the cheap test that catches nearly every repeat
    private TaskDescriptor descriptor(TaskDescriptor descriptor, @Nullable TaskDescriptor previous) {
        sink.putByte(descriptor == previous ? 0 : 1);
        if (descriptor != previous) {
            sink.putString(descriptor.task()).putString(descriptor.name()).putLong(descriptor.timeoutNanos());
            payload(descriptor.headers());
            sink.putInt(descriptor.variables().size());
            descriptor.variables().forEach((name, value) -> sink.putString(name).putString(value));
            optional(descriptor.logDirectory());
            sink.putInt(descriptor.members().size());
            descriptor.members().forEach(sink::putInt);
            sink.putByte(descriptor.grant() == null ? 0 : 1);
            if (descriptor.grant() != null) {
                sink.putBytes(PlainRecords.encode(descriptor.grant(), ResourceGrant.class));
            }
        }
        return descriptor;
    }

    private void results(List<Result> results) {
        long firstId = results.isEmpty() ? 0 : results.get(0).id();
        type(FrameType.RESULTS).putLong(firstId).putInt(results.size());
        for (Result result : results) {
            if (!EncodedResults.writeShort(result, firstId, sink)) {
                sink.putByte(result.status().ordinal()).putLong(result.id()).putLong(result.durationNanos());
                payload(result.value());
                payload(result.headers());
            }
        }
    }

    private void control(Frame frame) {
        if (frame instanceof Frame.Heartbeat) {
            type(FrameType.HEARTBEAT);
        } else if (frame instanceof Frame.Recall) {
            type(FrameType.RECALL);
        } else if (frame instanceof Frame.Returned returned) {
            long[] ids = returned.ids();
            type(FrameType.RETURNED)
                    .putArray(ids.length, Long.BYTES)
                    .asLongBuffer()
                    .put(ids);
        } else if (frame instanceof Frame.Stopped) {
            type(FrameType.STOPPED);
        } else {
            type(FrameType.CONTROL).putBytes(PlainRecords.encode(frame, Frame.class));
        }
    }

    private void optional(@Nullable String text) {
        sink.putByte(text == null ? 0 : 1);
        if (text != null) {
            sink.putString(text);
        }
    }

    private ByteWriter type(FrameType type) {
        return sink.putByte(type.ordinal());
    }

    private void payload(Slice payload) {
        sink.putInt(payload.length());
        if (payload.length() == 0) {
            return;
        }
        if (payload.length() < COPY_LIMIT) {
            sink.put(payload.bytes(), payload.offset(), payload.length());
        } else {
            parts.add(sink.slice());
            parts.add(payload);
            sink = new ByteWriter(64, Integer.MAX_VALUE);
        }
    }
}
