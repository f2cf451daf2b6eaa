package io.github.camelmpi.rank.program;

import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.rank.program.output.EscapeSequenceFilter;
import io.github.camelmpi.rank.program.output.LineSplitter;
import io.github.camelmpi.rank.program.output.OutputSink;
import io.github.camelmpi.rank.program.process.Granted;
import io.github.camelmpi.rank.program.process.ProgramException;
import io.github.camelmpi.rank.program.process.ProgramProcess;
import io.github.camelmpi.rank.program.process.Spawner;
import io.github.camelmpi.support.program.TrialVariables;
import io.github.camelmpi.wire.frame.ProgramSpec;
import io.github.camelmpi.wire.frame.ResourceGrant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A program that starts once per rank and answers each line with one line. After any failure its answers may be out of
 * step with the inputs, so it is killed, and the next task starts it again.
 */
final class PersistentProgram implements LoggedProgram {

    private static final Duration LIFE_CHECK = Duration.ofMillis(200);
    private static final Duration FIRST_ANSWER_WARNING = Duration.ofSeconds(30);
    private static final Duration TIME_TO_EXIT = Duration.ofSeconds(2);

    /** How long a program has, when its input ends, to show whether it was an answer behind. */
    private static final Duration TIME_TO_FINISH = Duration.ofSeconds(10);

    private final Program program;
    private final boolean answerPipe;
    private @Nullable Session session;

    PersistentProgram(Program program, ProgramSpec.Persistent rule) {
        this.program = program;
        this.answerPipe = rule.answerPipe();
    }

    @Override
    @SuppressWarnings("NullAway") // it does not read the nullness of type arguments
    public @Nullable Object run(@Nullable Object input, TaskContext context) throws IOException, InterruptedException {
        return run(input, context, new Logs(List.of(), List.of(), TrialVariables.folder(context.variables())));
    }

    @Override
    public @Nullable Object run(@Nullable Object input, TaskContext context, Logs logs)
            throws IOException, InterruptedException {
        byte[] json = program.json().toProgram(input, context);
        // Its environment was settled when it started.
        if (session != null && !(session.process.isAlive() && Objects.equals(session.grant, Granted.of(context)))) {
            close();
        }
        Session current = session;
        if (current == null) {
            new Placeholders(program.words(), program.warnings()).warnOfFields(json, context.variables());
            TrialFiles files = new TrialFiles(
                    program.spawner().newScratchPath(), program.spawner().newScratchPath());
            Map<String, String> environment = new HashMap<>(files.variables());
            // Python would hold its answers in a buffer.
            environment.put("PYTHONUNBUFFERED", "1");
            current = new Session(
                    program.spawner()
                            .start(
                                    program.words(),
                                    context,
                                    environment,
                                    answerPipe ? Spawner.Use.MANY_TASKS_WITH_ANSWER_PIPE : Spawner.Use.MANY_TASKS),
                    Granted.of(context),
                    files);
        }
        logs.owner().ifPresent(current::noteTrial);
        current.logs = logs;
        session = null;
        try {
            Stoppable trial = Stoppable.of(context).orElse(null);
            Object result = program.json()
                    .fromProgram(trial == null ? current.ask(json) : current.runTrial(json, context, trial));
            session = current;
            return result;
        } finally {
            if (session == null) {
                current.kill();
            }
        }
    }

    @Override
    public void close() throws InterruptedException {
        Session last = session;
        session = null;
        if (last != null) {
            try {
                last.finish();
            } finally {
                last.kill();
            }
        }
    }

    private String advice() {
        return answerPipe
                ? " (only answers belong in $CAMEL_MPI_RESULT)"
                : " (other output belongs on standard error; --answer-pipe gives answers a channel of their own)";
    }

    /** One process of the program, from its start to its exit. */
    private final class Session {
        private final ProgramProcess process;
        private final @Nullable ResourceGrant grant;
        private final TrialFiles files;
        private final AnswerMatcher answers = new AnswerMatcher(program.longestLine(), this::takeReport);
        private volatile @Nullable ReportLines reports;
        private long answered;

        /** For each sweep that it has served, by the folder of its trials: the last trial's folder. */
        private final Map<@Nullable Path, Path> lastTrials = new HashMap<>();

        /** Those of its latest task. */
        private volatile Logs logs = new Logs(List.of(), List.of(), Optional.empty());

        Session(ProgramProcess process, @Nullable ResourceGrant grant, TrialFiles files) {
            this.files = files;
            this.process = process;
            this.grant = grant;
        }

        void noteTrial(Path folder) {
            Path trial = program.spawner().directory().resolve(folder);
            lastTrials.put(trial.getParent(), trial);
        }

        byte[] runTrial(byte[] json, TaskContext context, Stoppable trial) throws IOException, InterruptedException {
            ReportLines lines = new ReportLines(program, trial);
            try (TrialFolder folder = TrialFolder.make(context, program.spawner())) {
                files.begin(context.variables());
                trial.whenAskedToStop(files::askToStop);
                reports = lines;
                byte[] answer = ask(json);
                process.awaitOutput();
                lines.requireAllSent();
                return answer;
            } finally {
                reports = null;
                trial.whenAskedToStop(() -> {});
                files.end();
            }
        }

        private boolean takeReport(LineSplitter.Line line) {
            ReportLines lines = reports;
            return lines != null && lines.take(line);
        }

        /** Passes a stream to the latest task's logs, and searches it for reports if asked to. */
        private OutputSink sink(Function<Logs, List<OutputSink>> stream, boolean searched) {
            OutputSink lines = new EscapeSequenceFilter(new LineSplitter(ReportLines.LONGEST, this::takeReport));
            return (bytes, length) -> {
                stream.apply(logs).forEach(sink -> sink.accept(bytes, length));
                if (searched && reports != null) {
                    lines.accept(bytes, length);
                }
            };
        }

        byte[] ask(byte[] json) throws InterruptedException {
            refuseSurplus();
            answers.expect(() -> process.unreadInput() > json.length);
            if (answered == 0) {
                process.readAnswers(
                        new EscapeSequenceFilter(answers), sink(Logs::output, answerPipe), sink(Logs::error, true));
            }
            process.sendLater(json);
            awaitAnswer();
            process.requireNotSignalled();
            Optional<byte[]> answer =
                    answers.answer().map(line -> program.resultIn(line, "an answer", advice(), process));
            refuseSurplus();
            if (answer.isEmpty()) {
                throw process.exitsWithin(TIME_TO_EXIT)
                        ? process.exitFailure(process.finish(program.warnings()), " before it answered")
                        : process.failure("closed its standard output before it answered");
            }
            answered++;
            return answer.get();
        }

        /** Ends the program's input, and reads what it still has to say. */
        void finish() throws InterruptedException {
            boolean idle = process.waitsForInput();
            process.closeInputLater();
            String stayed = "was killed " + TIME_TO_FINISH.toSeconds() + " s after the end of its input";
            if (process.exitsWithin(TIME_TO_FINISH)) {
                process.finish(program.warnings());
            } else if (!idle) {
                spoilResults(stayed + ", perhaps still at work on its last answer, in which case"
                        + " results belong to other inputs. It must exit when its input ends.");
            } else {
                program.warnings().warn("exit", stayed + ". It should exit when its input ends.");
            }
            if (!answers.mayHaveShifted()) {
                describeSurplus().ifPresent(what -> program.warnings().warn("surplus", what + ", which is ignored"));
            }
        }

        void kill() {
            process.abandon();
            if (answered > 0 && answers.mayHaveShifted()) {
                spoilResults(describeSurplus().orElseThrow() + advice()
                        + ". Results that it gave before may belong to other inputs, so discard them all.");
            }
        }

        /** A sweep has stored those results, and the host may not live to hear of this. So it goes in a file too. */
        private void spoilResults(String what) {
            String reason = program.warnings().spoilResults(what);
            for (Path trial : lastTrials.values()) {
                Path note = Path.of(trial + TrialVariables.UNTRUSTED_SUFFIX);
                try {
                    Files.createDirectories(note.getParent());
                    Files.writeString(note, reason + "\n");
                } catch (IOException e) {
                    LoggerFactory.getLogger(PersistentProgram.class).warn("Cannot write {}: {}", note, e.toString());
                }
            }
        }

        private void refuseSurplus() {
            Optional<String> surplus = describeSurplus();
            if (surplus.isPresent()) {
                throw process.failure(surplus.get() + advice());
            }
        }

        private Optional<String> describeSurplus() {
            String what = answered > 0 || answers.answer().isPresent()
                    ? "answered one input with more than one line, the surplus being "
                    : "printed a line before it read any input: ";
            return answers.surplus().map(line -> what + ProgramException.excerpt(line.text()));
        }

        private void awaitAnswer() throws InterruptedException {
            long checksUntilWarning = answered > 0 ? 0 : FIRST_ANSWER_WARNING.dividedBy(LIFE_CHECK);
            while (!answers.await(LIFE_CHECK)) {
                // Something that the program started may hold the pipe open after its death.
                if (!process.isAlive()) {
                    process.finish(program.warnings());
                    return;
                }
                if (--checksUntilWarning == 0) {
                    program.warnings()
                            .warn(
                                    "silence",
                                    "has not answered its first input in " + FIRST_ANSWER_WARNING.toSeconds()
                                            + " s. A persistent program must read one line at a time, and write and"
                                            + " flush one line to "
                                            + (answerPipe ? "$CAMEL_MPI_RESULT." : "standard output."));
                }
            }
        }
    }
}
