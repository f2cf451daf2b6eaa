package io.github.camelmpi.rank.program;

import io.github.camelmpi.api.Communicator;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.rank.program.output.EscapeSequenceFilter;
import io.github.camelmpi.rank.program.output.LastMatch;
import io.github.camelmpi.rank.program.output.LineSplitter;
import io.github.camelmpi.rank.program.output.LogFile;
import io.github.camelmpi.rank.program.output.OutputSink;
import io.github.camelmpi.rank.program.process.Granted;
import io.github.camelmpi.rank.program.process.ProgramProcess;
import io.github.camelmpi.rank.program.process.Spawner;
import io.github.camelmpi.support.json.JsonReader;
import io.github.camelmpi.support.program.TrialVariables;
import io.github.camelmpi.wire.frame.ProgramSpec;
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
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** A program that starts once per task. */
final class OneShotProgram implements LoggedProgram {

    /** A regex that spells out an escape sequence means to see it. */
    private static final Pattern SEES_ESCAPES = Pattern.compile("\\e|\\\\(e|033|(x|u00)1[bB]|\\[[\\d;]+m)");

    private final Program program;
    private final Placeholders placeholders;
    private final @Nullable Pattern resultPattern;
    private final boolean textResult;
    private final Spawner spawner;

    OneShotProgram(Program program, ProgramSpec.OneShot rule) {
        this.program = program;
        this.placeholders = new Placeholders(program.words(), program.warnings());
        this.textResult = rule.textResult();
        this.spawner = program.spawner();
        try {
            resultPattern = rule.regex() == null ? null : Pattern.compile(rule.regex(), Pattern.MULTILINE);
        } catch (PatternSyntaxException e) {
            throw new InvalidInputException("resultRegex " + e.getPattern() + ": " + e.getDescription(), e);
        }
    }

    @Override
    @SuppressWarnings("NullAway") // it does not read the nullness of type arguments
    public @Nullable Object run(@Nullable Object input, TaskContext context) throws IOException, InterruptedException {
        return run(input, context, new Logs(logs("stdout", context), logs("stderr", context), Optional.empty()));
    }

    @Override
    public @Nullable Object run(@Nullable Object input, TaskContext context, Logs logs)
            throws IOException, InterruptedException {
        byte[] json = program.json().toProgram(input, context);
        List<String> filled = placeholders.fill(input, json, context.variables());
        Path resultFile = spawner.newScratchPath();
        try (TrialFolder folder = TrialFolder.make(context, spawner)) {
            return program.json().fromProgram(run(filled, json, resultFile, context, logs));
        } finally {
            resultFile.toFile().delete();
        }
    }

    private byte[] run(List<String> words, byte[] input, Path resultFile, TaskContext context, Logs logs)
            throws IOException, InterruptedException {
        AtomicReference<LineSplitter.@Nullable Line> lastLine = new AtomicReference<>();
        Optional<LastMatch> lastMatch = Optional.ofNullable(resultPattern).map(LastMatch::new);
        List<OutputSink> output = new ArrayList<>(logs.output());
        List<OutputSink> error = new ArrayList<>(logs.error());
        Optional<ReportLines> reports = Stoppable.of(context).map(trial -> new ReportLines(program, trial));
        output.add(new EscapeSequenceFilter(new LineSplitter(program.longestLine(), line -> {
            reports.ifPresent(lines -> lines.takeOutput(line));
            lastLine.set(line);
        })));
        reports.ifPresent(
                lines -> error.add(new EscapeSequenceFilter(new LineSplitter(ReportLines.LONGEST, lines::take))));
        lastMatch.ifPresent(match -> output.add(
                SEES_ESCAPES.matcher(String.valueOf(resultPattern)).find() ? match : new EscapeSequenceFilter(match)));

        ProgramProcess process = spawner.start(words, context, environment(resultFile, context), Spawner.Use.ONE_TASK);
        int status;
        try {
            process.serve(input, output, resultPattern != null, error);
            Stoppable.of(context).ifPresent(trial -> trial.whenAskedToStop(process::terminate));
            status = process.finish(program.warnings(), () -> resultSoFar(resultFile, lastMatch, lastLine.get()));
            process.requireNotSignalled();
        } catch (InterruptedException | RuntimeException | Error e) {
            process.abandon();
            throw e;
        }

        if (status != 0) {
            throw process.exitFailure(status, "");
        }
        reports.ifPresent(ReportLines::requireAllSent);
        if (context.variables().containsKey(TrialVariables.STAGE) && !Files.exists(resultFile)) {
            LineSplitter.Line last = lastLine.get();
            return jsonOrText(last == null || last.cut() ? new byte[0] : last.bytes());
        }
        if (Files.exists(resultFile)) {
            return fromFile(resultFile, process);
        }
        process.requireWholeOutput();
        LineSplitter.Line last = lastLine.get();
        return lastMatch
                .flatMap(match -> fromMatch(match, process))
                .or(() -> reports.filter(lines -> resultPattern == null).flatMap(lines -> lines.resultInPlaceOf(last)))
                .orElseGet(() -> fromLine(last, process));
    }

    private static Object resultSoFar(Path file, Optional<LastMatch> match, LineSplitter.@Nullable Line line) {
        if (Files.exists(file)) {
            return file.toFile().lastModified();
        }
        return match.flatMap(LastMatch::textSoFar)
                .orElseGet(() -> line != null && AnswerMatcher.mayBeAnswer(line) ? line.text() : "");
    }

    private static Map<String, String> environment(Path resultFile, TaskContext context) {
        Map<String, String> environment = new HashMap<>();
        context.variables()
                .forEach((name, value) -> environment.put(
                        "CAMEL_MPI_" + name.toUpperCase(Locale.ROOT).replaceAll("\\W", "_"), value));
        if (TrialVariables.isTrial(context.variables())) {
            // Python would hold its reports in a buffer until the end.
            environment.put("PYTHONUNBUFFERED", "1");
        }
        environment.put(Spawner.RESULT_VARIABLE, resultFile.toString());
        Communicator group = groupOf(context);
        environment.put("CAMEL_MPI_GROUP_RANK", group == null ? "0" : Integer.toString(group.rank()));
        environment.put("CAMEL_MPI_GROUP_SIZE", group == null ? "1" : Integer.toString(group.size()));
        return environment;
    }

    private static @Nullable Communicator groupOf(TaskContext context) {
        return context instanceof Granted granted && granted.isAlone() ? null : context.communicator();
    }

    private List<OutputSink> logs(String stream, TaskContext context) {
        if (context.logDirectory().isEmpty()) {
            return List.of();
        }
        Communicator group = groupOf(context);
        int member = group == null ? 0 : group.rank();
        String name = stream + (member == 0 ? "" : "." + member) + ".log";
        return List.of(new LogFile(
                spawner.directory().resolve(context.logDirectory().orElseThrow().resolve(name))));
    }

    private byte[] fromFile(Path file, ProgramProcess process) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw process.failure("left a $CAMEL_MPI_RESULT that is not a file");
        }
        long size = Files.size(file);
        SizeLimit limit = SizeLimit.ofFile(program.maxPayloadBytes());
        if (size > limit.bytes()) {
            throw process.failure(
                    "wrote a file $CAMEL_MPI_RESULT of " + size + " bytes, larger than " + limit.description());
        }
        byte[] content = Files.readAllBytes(file);
        try {
            return textResult ? jsonOrText(content) : PrintedJson.parse(content);
        } catch (JsonReader.Malformed e) {
            throw process.failure("wrote a file $CAMEL_MPI_RESULT that is not JSON: " + e.getMessage());
        }
    }

    private Optional<byte[]> fromMatch(LastMatch match, ProgramProcess process) {
        if (match.isTooLong()) {
            throw process.failure("printed text in which a match of " + resultPattern + " runs past the limit of "
                    + LastMatch.LONGEST_MATCH + " characters; write a large result to $CAMEL_MPI_RESULT");
        }
        return match.text().map(text -> {
            try {
                return PrintedJson.parse(text.getBytes(StandardCharsets.UTF_8));
            } catch (JsonReader.Malformed ordinaryText) {
                return JsonBinding.WRITER.of(text);
            }
        });
    }

    private byte[] fromLine(LineSplitter.@Nullable Line line, ProgramProcess process) {
        if (textResult) {
            return fromAnyLine(line);
        }
        if (line == null) {
            throw process.failure("gave no result: it printed nothing, and wrote no file $CAMEL_MPI_RESULT");
        }
        if (resultPattern == null) {
            return program.resultIn(line, "a last line", " (--result-regex can pick the result out of text)", process);
        }
        String noMatch = "no match of " + resultPattern;
        String advice = resultPattern.pattern().contains("\\")
                ? ""
                : " (a properties file and an unquoted shell word both drop a single backslash)";
        byte[] result = program.resultIn(line, noMatch + ", and a last line", advice, process);
        program.warnings().warn("regex", "printed " + noMatch + advice + ", so its last line is taken as the result");
        return result;
    }

    private byte[] fromAnyLine(LineSplitter.@Nullable Line line) {
        if (line != null && line.cut()) {
            program.warnings()
                    .warn(
                            "long",
                            "printed a last line longer than "
                                    + SizeLimit.ofLine(program.maxPayloadBytes())
                                            .description() + ", so its result is null");
        } else if (resultPattern != null) {
            program.warnings()
                    .warn(
                            "regex",
                            "printed no match of " + resultPattern + ", so its last line is taken as the result");
        }
        return jsonOrText(line == null || line.cut() ? new byte[0] : line.bytes());
    }

    /** Only strict JSON counts, since where text may stand, 007 and inf are likelier to be names than numbers. */
    private static byte[] jsonOrText(byte[] printed) {
        try {
            return JsonReader.compact(printed);
        } catch (JsonReader.Malformed ordinaryText) {
            String text = new String(printed, StandardCharsets.UTF_8).stripTrailing();
            return JsonBinding.WRITER.of(text.isEmpty() ? null : text);
        }
    }
}
