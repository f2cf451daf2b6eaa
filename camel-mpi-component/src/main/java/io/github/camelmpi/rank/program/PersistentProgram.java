package io.github.camelmpi.rank.program;

import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.wire.frame.ProgramSpec;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A program that starts once per rank and answers each line with one line. After any failure its answers may be out of
 * step with the questions, so it is killed, and the next task starts it again.
 */
final class PersistentProgram implements Task<@Nullable Object, @Nullable Object> {

    private static final Duration LIFE_CHECK = Duration.ofMillis(200);
    private static final Duration SUSPICIOUS_SILENCE = Duration.ofSeconds(30);
    private static final Duration TIME_TO_EXIT = Duration.ofSeconds(2);

    /** How long a program has, when its input ends, to show whether it was an answer behind. */
    private static final Duration TIME_TO_FINISH = Duration.ofSeconds(10);

    private final Program program;
    private final boolean answerPipe;
    private final SizeLimit lineLimit;
    private @Nullable Conversation conversation;

    PersistentProgram(Program program, ProgramSpec.Persistent rule) {
        this.program = program;
        this.answerPipe = rule.answerPipe();
        this.lineLimit = SizeLimit.ofLine(program.maxPayloadBytes());
    }

    @Override
    @SuppressWarnings("NullAway") // it does not read the nullness of type arguments
    public @Nullable Object run(@Nullable Object input, TaskContext context) throws InterruptedException {
        byte[] json = program.json().toProgram(input, context);
        if (conversation != null && !conversation.child.isAlive()) {
            close();
        }
        Conversation current = conversation;
        if (current == null) {
            new Placeholders(program.words(), program.notices()).warnOfFields(json, context.variables());
            // Python would hold its answers in a buffer.
            current = new Conversation(
                    program.spawner().start(program.words(), context, Map.of("PYTHONUNBUFFERED", "1"), answerPipe));
        }
        conversation = null;
        try {
            Object result = program.json().fromProgram(current.ask(json));
            conversation = current;
            return result;
        } finally {
            if (conversation == null) {
                current.kill();
            }
        }
    }

    @Override
    public void close() throws InterruptedException {
        Conversation last = conversation;
        conversation = null;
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

    /** One life of the program. */
    private final class Conversation {
        private final Child child;
        private final Answers answers = new Answers(lineLimit.bytes());
        private long answered;

        /** The first answer does not count, since it includes the program's start. */
        private long slowestNanos;

        Conversation(Child child) {
            this.child = child;
        }

        byte[] ask(byte[] json) throws InterruptedException {
            refuseSurplus();
            long start = System.nanoTime();
            answers.expect(() -> child.unreadInput() > json.length);
            if (answered == 0) {
                child.readAnswers(new TerminalEscapes(answers));
            }
            child.sendLater(json);
            awaitAnswer();
            child.requireUndisturbed();
            Optional<byte[]> answer =
                    answers.answer().map(line -> Results.parse(line, lineLimit, "an answer", advice(), child));
            refuseSurplus();
            if (answer.isEmpty()) {
                throw child.exitsWithin(TIME_TO_EXIT)
                        ? child.exitFailure(child.finish(program.notices()), " before it answered")
                        : child.failure("closed its standard output before it answered");
            }
            if (answered++ > 0) {
                slowestNanos = Math.max(slowestNanos, System.nanoTime() - start);
            }
            return answer.get();
        }

        /** Ends the program's input, and reads what it still has to say. */
        void finish() throws InterruptedException {
            child.closeInputLater();
            String stayed = "was killed " + TIME_TO_FINISH.toSeconds() + " s after the end of its input";
            if (child.exitsWithin(TIME_TO_FINISH)) {
                child.finish(program.notices());
            } else if (slowestNanos > TIME_TO_FINISH.toNanos() / 2) {
                program.notices()
                        .spoilResults(stayed + ", perhaps still at work on its last answer, in which case"
                                + " results belong to other inputs. It must exit when its input ends.");
            } else {
                program.notices().warn("exit", stayed + ". It should exit when its input ends.");
            }
            if (!answers.mayHaveShifted()) {
                describeSurplus().ifPresent(what -> program.notices().warn("surplus", what + ", which is ignored"));
            }
        }

        void kill() {
            child.abandon();
            if (answered > 0 && answers.mayHaveShifted()) {
                program.notices()
                        .spoilResults(describeSurplus().orElseThrow() + advice()
                                + ". Results that it gave before may belong to other inputs, so discard them all.");
            }
        }

        private void refuseSurplus() {
            Optional<String> surplus = describeSurplus();
            if (surplus.isPresent()) {
                throw child.failure(surplus.get() + advice());
            }
        }

        private Optional<String> describeSurplus() {
            String what = answered > 0 || answers.answer().isPresent()
                    ? "answered one input with more than one line, the surplus being "
                    : "printed a line before it read any input: ";
            return answers.surplus().map(line -> what + ProgramException.excerpt(line.text()));
        }

        private void awaitAnswer() throws InterruptedException {
            long checksUntilWarning = answered > 0 ? 0 : SUSPICIOUS_SILENCE.dividedBy(LIFE_CHECK);
            while (!answers.await(LIFE_CHECK)) {
                // Something that the program started may hold the pipe open after its death.
                if (!child.isAlive()) {
                    child.finish(program.notices());
                    return;
                }
                if (--checksUntilWarning == 0) {
                    program.notices()
                            .warn(
                                    "silence",
                                    "has not answered its first input in " + SUSPICIOUS_SILENCE.toSeconds()
                                            + " s. A persistent program must read one line at a time, and write and"
                                            + " flush one line to "
                                            + (answerPipe ? "$CAMEL_MPI_RESULT." : "standard output."));
                }
            }
        }
    }
}
