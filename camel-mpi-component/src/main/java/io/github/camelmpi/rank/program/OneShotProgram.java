package io.github.camelmpi.rank.program;

import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A program that starts once per task. */
final class OneShotProgram implements Task<@Nullable Object, @Nullable Object> {

    /** The variable that names a folder for the run's own files. */
    private static final String FOLDER_VARIABLE = "trial_dir";

    private static final long RESULT_FILE_BYTES = 1L << 30;

    private final List<String> words;
    private final @Nullable Pattern resultPattern;
    private final JsonForm form;
    private final Spawner spawner;

    OneShotProgram(List<String> words, @Nullable Pattern resultPattern, JsonForm form, Spawner spawner) {
        this.words = words;
        this.resultPattern = resultPattern;
        this.form = form;
        this.spawner = spawner;
    }

    @Override
    @SuppressWarnings("NullAway") // it does not read the nullness of type arguments
    public @Nullable Object run(@Nullable Object input, TaskContext context) throws IOException, InterruptedException {
        byte[] json = form.toProgram(input);
        // Nobody can tell beforehand whether the program will use its folder, so an empty one is removed afterwards.
        Optional<Path> folder =
                Optional.ofNullable(context.variables().get(FOLDER_VARIABLE)).map(spawner.directory()::resolve);
        if (folder.isPresent()) {
            Files.createDirectories(folder.get());
        }
        Path resultFile = spawner.newScratchPath();
        try {
            return form.fromProgram(run(json, resultFile, context));
        } finally {
            resultFile.toFile().delete();
            if (folder.isPresent() && context.communicator().size() == 1) {
                folder.get().toFile().delete();
            }
        }
    }

    private byte[] run(byte[] input, Path resultFile, TaskContext context) throws IOException, InterruptedException {
        AtomicReference<Lines.@Nullable Line> lastLine = new AtomicReference<>();
        Optional<LastMatch> lastMatch = Optional.ofNullable(resultPattern).map(LastMatch::new);
        List<Child.Sink> output = new ArrayList<>(logs("stdout", context));
        output.add(new Lines(Lines.RESULT_BYTES, lastLine::set));
        lastMatch.ifPresent(output::add);

        Child child = spawner.start(
                Placeholders.fill(words, input, context.variables()), context, environment(resultFile, context));
        int status;
        try {
            child.read(output, logs("stderr", context));
            child.sendAndClose(input);
            status = child.finish();
            child.requireUndisturbed();
        } catch (InterruptedException | RuntimeException e) {
            child.abandon();
            throw e;
        }

        if (status != 0) {
            throw child.failure(ProgramException.describeExit(status));
        }
        if (Files.exists(resultFile)) {
            return fromFile(resultFile, child);
        }
        Optional<String> match = lastMatch.flatMap(LastMatch::text);
        if (match.isPresent()) {
            return fromMatch(match.get());
        }
        String noMatch = resultPattern == null ? "" : "no match of " + resultPattern + ", and ";
        Lines.Line line = lastLine.get();
        if (line == null) {
            throw child.failure("gave no result: it printed nothing, and wrote no file $CAMEL_MPI_RESULT");
        }
        return Results.parse(
                line,
                noMatch + "a last line",
                noMatch.isEmpty() ? " (--result-regex can pick the result out of text)" : "",
                child);
    }

    private static Map<String, String> environment(Path resultFile, TaskContext context) {
        Map<String, String> environment = new HashMap<>();
        context.variables()
                .forEach((name, value) -> environment.put(
                        "CAMEL_MPI_" + name.toUpperCase(Locale.ROOT).replaceAll("\\W", "_"), value));
        environment.put("CAMEL_MPI_RESULT", resultFile.toString());
        environment.put(
                "CAMEL_MPI_GROUP_RANK", Integer.toString(context.communicator().rank()));
        environment.put(
                "CAMEL_MPI_GROUP_SIZE", Integer.toString(context.communicator().size()));
        return environment;
    }

    private List<Child.Sink> logs(String stream, TaskContext context) {
        int member = context.communicator().rank();
        String name = stream + (member == 0 ? "" : "." + member) + ".log";
        return context.logDirectory().stream()
                .<Child.Sink>map(folder -> new LogFile(spawner.directory().resolve(folder), name))
                .toList();
    }

    private static byte[] fromFile(Path file, Child child) throws IOException {
        if (!Files.isRegularFile(file) || Files.size(file) > RESULT_FILE_BYTES) {
            throw child.failure("left a $CAMEL_MPI_RESULT that is not a file of at most 1 GiB");
        }
        try {
            return Results.parse(Files.readAllBytes(file));
        } catch (Json.Malformed e) {
            throw child.failure("wrote a file $CAMEL_MPI_RESULT that is not JSON: " + e.getMessage());
        }
    }

    private static byte[] fromMatch(String match) {
        try {
            return Results.parse(match.getBytes(StandardCharsets.UTF_8));
        } catch (Json.Malformed ordinaryText) {
            return Json.write(match);
        }
    }
}
