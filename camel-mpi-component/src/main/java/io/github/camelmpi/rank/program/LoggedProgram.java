package io.github.camelmpi.rank.program;

import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.rank.program.output.OutputSink;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A program whose caller says where its output goes. */
interface LoggedProgram extends Task<@Nullable Object, @Nullable Object> {
    /**
     * Where the output of one run goes.
     *
     * @param owner the folder beside which it is noted if results turn out to be wrong
     */
    record Logs(List<OutputSink> output, List<OutputSink> error, Optional<Path> owner) {}

    @Nullable
    Object run(@Nullable Object input, TaskContext context, Logs logs) throws IOException, InterruptedException;
}
