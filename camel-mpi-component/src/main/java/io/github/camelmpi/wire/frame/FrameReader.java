package io.github.camelmpi.wire.frame;

import io.github.camelmpi.wire.BufferPool;
import io.github.camelmpi.wire.ByteReader;
import io.github.camelmpi.wire.MalformedDataException;
import io.github.camelmpi.wire.Slice;
import io.github.camelmpi.wire.payload.PlainRecords;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decodes one frame, or throws {@link MalformedDataException}. Payloads stay encoded, as slices of the input. */
final class FrameReader {

    private static final FrameType[] TYPES = FrameType.values();

    private final Slice bytes;
    private final ByteReader source;

    /** Whether one payload fills most of the frame. The others are then copied out, as the {@link BufferPool} requires. */
    private final boolean filledByOne;

    private boolean metOnlyUser;

    private FrameReader(Slice bytes, boolean filledByOne) {
        this.bytes = bytes;
        this.filledByOne = filledByOne;
        source = new ByteReader(bytes);
    }

    static Frame read(Slice bytes) {
        FrameReader reader = new FrameReader(bytes, false);
        Frame frame = reader.frame();
        reader.source.expectEnd();
        return reader.metOnlyUser ? new FrameReader(bytes, true).frame() : frame;
    }

    private Slice payload() {
        return unshared(source.getSlice());
    }

    private Slice unshared(Slice payload) {
        boolean onlyUser = BufferPool.isOnlyUser(payload);
        metOnlyUser |= onlyUser;
        return filledByOne && !onlyUser ? payload.copy() : payload;
    }

    private Frame frame() {
        return switch (source.getEnum(TYPES)) {
            case TASKS -> new Frame.Tasks(assignments());
            case RESULTS -> new Frame.Results(results());
            case RECALL -> new Frame.Recall();
            case RETURNED -> new Frame.Returned(ids());
            case HEARTBEAT -> new Frame.Heartbeat();
            case STOPPED -> new Frame.Stopped();
            case CONTROL -> PlainRecords.decode(payload(), Frame.class);
        };
    }

    private List<Assignment> assignments() {
        int count = source.getCount(21);
        List<Assignment> assignments = new ArrayList<>(count);
        TaskDescriptor descriptor = null;
        for (int i = 0; i < count; i++) {
            long id = source.getLong();
            int attempt = source.getInt();
            int tasks = source.getCount(Integer.BYTES);
            if (source.getByte() != 0) {
                descriptor = new TaskDescriptor(
                        source.getString(),
                        source.getString(),
                        source.getLong(),
                        payload(),
                        map(),
                        optional(),
                        ranks(),
                        source.getByte() == 0 ? null : PlainRecords.decode(payload(), ResourceGrant.class));
            } else if (descriptor == null) {
                throw new MalformedDataException("the first task of a frame has no descriptor");
            }
            new Assignment(id, attempt, descriptor, tasks, payload(), payload()).splitInto(assignments);
        }
        return assignments;
    }

    private List<Result> results() {
        EncodedResults results = new EncodedResults(bytes, source);
        if (results.size() > 1 && bytes.length() < BufferPool.LARGE_BYTES) {
            return results;
        }
        List<Result> decoded = new ArrayList<>(results.size());
        for (int i = 0; i < results.size(); i++) {
            decoded.add(new Result(
                    results.id(i),
                    results.status(i),
                    results.durationNanos(i),
                    unshared(results.value(i)),
                    unshared(results.headers(i))));
        }
        return decoded;
    }

    private long[] ids() {
        LongBuffer data = source.getArray(Long.BYTES).asLongBuffer();
        return LongBuffer.allocate(data.remaining()).put(data).array();
    }

    private List<Integer> ranks() {
        List<Integer> ranks = new ArrayList<>();
        for (int left = source.getCount(Integer.BYTES); left > 0; left--) {
            ranks.add(source.getInt());
        }
        return List.copyOf(ranks);
    }

    private Map<String, String> map() {
        Map<String, String> strings = new LinkedHashMap<>();
        for (int left = source.getCount(2 * Integer.BYTES); left > 0; left--) {
            strings.put(source.getString(), source.getString());
        }
        return Collections.unmodifiableMap(strings);
    }

    private @Nullable String optional() {
        return source.getByte() == 0 ? null : source.getString();
    }
}
