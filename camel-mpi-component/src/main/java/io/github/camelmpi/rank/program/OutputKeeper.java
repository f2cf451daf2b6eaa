package io.github.camelmpi.rank.program;

import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.journal.OutputLog;
import io.github.camelmpi.rank.program.output.OutputSink;
import io.github.camelmpi.support.FileErrors;
import io.github.camelmpi.wire.frame.Frame;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs the programs of a campaign, and appends what they print to this rank's {@link OutputLog}. */
final class OutputKeeper implements Task<List<?>, @Nullable Object> {
    private static final int MOST_FOLDERS = 64;

    private final Path directory;
    private final Consumer<Frame.Notice> host;
    private final Map<Path, OutputLog> logs = new ConcurrentHashMap<>();

    OutputKeeper(Path directory, Consumer<Frame.Notice> host) {
        this.directory = directory;
        this.host = host;
    }

    @Override
    @SuppressWarnings("NullAway") // it does not read the nullness of type arguments
    public @Nullable Object run(List<?> request, TaskContext context) throws IOException, InterruptedException {
        Path folder = directory.resolve(context.logDirectory().orElseThrow());
        if (logs.size() >= MOST_FOLDERS && !logs.containsKey(folder)) {
            close();
        }
        OutputLog log = logs.computeIfAbsent(folder, absent -> new OutputLog(folder, context.rank()));
        Function<Integer, List<OutputSink>> sinks = stream -> List.of((bytes, length) -> {
            try {
                log.append((Integer) request.get(1), (Long) request.get(2), context.attempt(), stream, bytes, length);
            } catch (IOException e) {
                giveUp(folder, context, e);
            }
        });
        LoggedProgram program = (LoggedProgram) context.task((String) request.get(0));
        try {
            return program.run(
                    request.get(3),
                    context,
                    new LoggedProgram.Logs(
                            sinks.apply(OutputLog.STDOUT), sinks.apply(OutputLog.STDERR), Optional.of(folder)));
        } finally {
            try {
                log.close();
            } catch (IOException e) {
                giveUp(folder, context, e);
            }
        }
    }

    /** A log that cannot be written costs no result. Its end may be torn, so the next task begins another. */
    private void giveUp(Path folder, TaskContext context, IOException cause) {
        if (logs.remove(folder) != null) {
            host.accept(new Frame.Notice(
                    folder + " " + context.host(),
                    context.host() + " cannot keep the output of programs in " + folder
                            + ", which must be on a shared file system: " + FileErrors.reason(cause),
                    false));
        }
    }

    @Override
    public void close() throws IOException {
        for (OutputLog log : logs.values()) {
            log.close();
        }
        logs.clear();
    }
}
