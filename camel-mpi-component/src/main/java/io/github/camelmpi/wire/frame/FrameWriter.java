package io.github.camelmpi.wire.frame;

import io.github.camelmpi.wire.ByteWriter;
import io.github.camelmpi.wire.Slice;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Encodes one frame. {@link FrameReader} is its mirror. */
final class FrameWriter {

    /** A payload from this size on stays where it is, as a part of its own. */
    private static final int COPY_LIMIT = 16 << 10;

    private final List<Slice> parts = new ArrayList<>(1);
    private ByteWriter sink;

    private FrameWriter(int capacity) {
        sink = new ByteWriter(capacity, Integer.MAX_VALUE);
    }

    static List<Slice> write(Frame frame) {
        FrameWriter writer;
        if (frame instanceof Frame.Tasks tasks) {
            writer = new FrameWriter(64 + 32 * tasks.assignments().size());
            writer.assignments(tasks.assignments());
        } else if (frame instanceof Frame.Results results) {
            writer = new FrameWriter(64 + 32 * results.results().size());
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
        }
    }

    @SuppressWarnings("ReferenceEquality") // identity is the cheap test that catches nearly every repeat
    private TaskDescriptor descriptor(TaskDescriptor descriptor, @Nullable TaskDescriptor previous) {
        sink.putByte(descriptor == previous ? 0 : 1);
        if (descriptor != previous) {
            sink.putString(descriptor.task()).putLong(descriptor.timeoutNanos());
            payload(descriptor.headers());
            strings(descriptor.variables());
            optional(descriptor.logDirectory());
            ranks(descriptor.members());
        }
        return descriptor;
    }

    private void results(List<Result> results) {
        type(FrameType.RESULTS).putInt(results.size());
        for (Result result : results) {
            sink.putLong(result.id()).putByte(result.status().ordinal()).putLong(result.durationNanos());
            payload(result.value());
            payload(result.headers());
        }
    }

    private void control(Frame frame) {
        if (frame instanceof Frame.Heartbeat) {
            type(FrameType.HEARTBEAT);
        } else if (frame instanceof Frame.Recall) {
            type(FrameType.RECALL);
        } else if (frame instanceof Frame.Returned returned) {
            ids(FrameType.RETURNED, returned.ids());
        } else if (frame instanceof Frame.Cancel cancel) {
            ids(FrameType.CANCEL, cancel.ids());
        } else if (frame instanceof Frame.Progress progress) {
            type(FrameType.PROGRESS)
                    .putLong(progress.id())
                    .putLong(progress.done())
                    .putLong(progress.total());
        } else if (frame instanceof Frame.Stuck stuck) {
            type(FrameType.STUCK).putLong(stuck.id());
        } else if (frame instanceof Frame.Named named) {
            type(FrameType.NAMED).putString(named.key());
            ranks(named.members());
        } else if (frame instanceof Frame.Welcome welcome) {
            settings(welcome.settings());
        } else if (frame instanceof Frame.Ready ready) {
            type(FrameType.READY).putInt(ready.size()).putString(ready.host());
            sink.putLong(ready.pid()).putInt(ready.localRank());
            optional(ready.device());
            strings(ready.tasks());
        } else if (frame instanceof Frame.NotReady notReady) {
            type(FrameType.NOT_READY).putString(notReady.reason());
        } else if (frame instanceof Frame.Notice notice) {
            type(FrameType.NOTICE).putString(notice.subject()).putString(notice.text());
            sink.putByte(notice.spoilsResults() ? 1 : 0);
        } else if (frame instanceof Frame.Stop) {
            type(FrameType.STOP);
        } else if (frame instanceof Frame.Stopped) {
            type(FrameType.STOPPED);
        } else if (frame instanceof Frame.Halt) {
            type(FrameType.HALT);
        } else {
            throw new IllegalArgumentException("no encoding for frame=" + frame);
        }
    }

    private void settings(RankSettings settings) {
        type(FrameType.WELCOME);
        strings(settings.tasks());
        strings(settings.properties());
        optional(settings.taskRoutes());
        ProgramSettings programs = settings.programs();
        sink.putInt(programs.specs().size());
        programs.specs().forEach(this::program);
        optional(programs.problem());
        sink.putByte(programs.keepLauncherEnvironment() ? 1 : 0);
        sink.putString(programs.deviceVariable());
        strings(programs.environment());
        sink.putString(programs.directory());
        optional(settings.devices());
        sink.putLong(settings.maxPayloadBytes())
                .putLong(settings.heartbeatTimeoutNanos())
                .putLong(settings.interruptTimeoutNanos())
                .putLong(settings.collectiveTimeoutNanos())
                .putLong(settings.startTimeoutNanos());
    }

    private void program(ProgramSpec program) {
        sink.putString(program.name()).putString(program.commandLine());
        if (program.resultRule() instanceof ProgramSpec.Persistent persistent) {
            sink.putByte(1).putByte(persistent.answerPipe() ? 1 : 0);
        } else if (program.resultRule() instanceof ProgramSpec.OneShot oneShot) {
            sink.putByte(0);
            optional(oneShot.regex());
        }
        sink.putByte(program.jsonForm().ordinal());
    }

    private ByteWriter type(FrameType type) {
        return sink.putByte(type.ordinal());
    }

    private void payload(Slice payload) {
        sink.putInt(payload.length());
        if (payload.length() < COPY_LIMIT) {
            sink.put(payload.bytes(), payload.offset(), payload.length());
        } else {
            parts.add(sink.slice());
            parts.add(payload);
            sink = new ByteWriter(64, Integer.MAX_VALUE);
        }
    }

    private void ids(FrameType type, long[] ids) {
        type(type).putArray(ids.length, Long.BYTES).asLongBuffer().put(ids);
    }

    private void ranks(List<Integer> ranks) {
        sink.putInt(ranks.size());
        ranks.forEach(sink::putInt);
    }

    private void strings(List<String> strings) {
        sink.putInt(strings.size());
        strings.forEach(sink::putString);
    }

    private void strings(Map<String, String> strings) {
        sink.putInt(strings.size());
        strings.forEach((key, value) -> sink.putString(key).putString(value));
    }

    private void optional(@Nullable String text) {
        strings(text == null ? List.of() : List.of(text));
    }
}
