package io.github.camelmpi.rank.program;

import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.installation.CommandLines;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A program that starts once per rank and answers each line with one line. After any failure its answers may be out of
 * step with the questions, so it is killed, and the next task starts it again.
 */
final class PersistentProgram implements Task<@Nullable Object, @Nullable Object> {

    private static final Logger LOG = LoggerFactory.getLogger(PersistentProgram.class);

    /** Follows the last line of output. */
    private static final Lines.Line END = new Lines.Line(new byte[0], false);

    private static final Duration LIFE_CHECK = Duration.ofMillis(200);
    private static final Duration SUSPICIOUS_SILENCE = Duration.ofSeconds(30);
    private static final Duration TIME_TO_EXIT = Duration.ofSeconds(2);

    private final List<String> words;
    private final JsonForm form;
    private final Spawner spawner;
    private @Nullable Conversation conversation;

    PersistentProgram(List<String> words, JsonForm form, Spawner spawner) {
        this.words = words;
        this.form = form;
        this.spawner = spawner;
    }

    @Override
    @SuppressWarnings("NullAway") // it does not read the nullness of type arguments
    public @Nullable Object run(@Nullable Object input, TaskContext context) throws InterruptedException {
        byte[] json = form.toProgram(input);
        Conversation current = conversation;
        if (current == null || !current.child.isAlive()) {
            if (current != null) {
                current.child.kill();
            }
            // Python would hold its answers in a buffer.
            current = new Conversation(spawner.start(words, context, Map.of("PYTHONUNBUFFERED", "1")));
        }
        conversation = null;
        try {
            Object result = form.fromProgram(current.ask(json));
            conversation = current;
            return result;
        } finally {
            if (conversation == null) {
                current.child.kill();
            }
        }
    }

    /** Ends the program's input, and gives it a moment to exit by itself. */
    @Override
    public void close() throws InterruptedException {
        Conversation last = conversation;
        conversation = null;
        if (last != null) {
            try {
                last.child.closeInputLater();
                last.child.exitsWithin(TIME_TO_EXIT);
            } finally {
                last.child.kill();
            }
        }
    }

    /** One life of the program. */
    private final class Conversation implements Child.Sink {
        private final Child child;

        /** Room for an answer and one line too many; the rest is dropped. */
        private final BlockingQueue<Lines.Line> output = new ArrayBlockingQueue<>(2);

        private final Lines lines = new Lines(Lines.RESULT_BYTES, output::offer);
        private boolean hasAnswered;

        Conversation(Child child) {
            this.child = child;
            child.read(List.of(this), List.of());
        }

        @Override
        public synchronized void accept(byte[] bytes, int length) {
            lines.accept(bytes, length);
        }

        @Override
        public void end() {
            lines.end();
            output.offer(END);
        }

        byte[] ask(byte[] json) throws InterruptedException {
            if (hasAnswered) {
                refuseSurplus();
            }
            child.sendLater(json);
            Optional<Lines.Line> line = nextLine();
            child.requireUndisturbed();
            if (line.isEmpty()) {
                throw child.failure((child.exitsWithin(TIME_TO_EXIT)
                                ? ProgramException.describeExit(child.finish())
                                : "closed its standard output")
                        + " before it answered");
            }
            byte[] answer = Results.parse(line.get(), "an answer", "", child);
            refuseSurplus();
            hasAnswered = true;
            return answer;
        }

        /** Synchronised, so that it sees all the lines that came in one read with the answer. */
        private synchronized void refuseSurplus() {
            Optional<Lines.Line> surplus = Optional.ofNullable(output.peek()).filter(line -> !line.equals(END));
            if (surplus.isPresent()) {
                throw child.failure("answered one input with more than one line, the second being "
                        + ProgramException.excerpt(surplus.get().text())
                        + " (other output belongs on standard error)");
            }
        }

        private Optional<Lines.Line> nextLine() throws InterruptedException {
            long checksUntilWarning = hasAnswered ? 0 : SUSPICIOUS_SILENCE.dividedBy(LIFE_CHECK);
            while (true) {
                // Something that the program started may hold the pipe open after its death.
                boolean dead = !child.isAlive();
                if (dead) {
                    child.finish();
                }
                Lines.Line line = output.poll(LIFE_CHECK.toMillis(), TimeUnit.MILLISECONDS);
                if (line != null || dead) {
                    return Optional.ofNullable(line).filter(next -> !next.equals(END));
                }
                if (--checksUntilWarning == 0) {
                    LOG.warn(
                            "`{}` has not answered its first input in {} s. A persistent program must read one line"
                                    + " at a time, and flush each answer.",
                            CommandLines.quote(words),
                            SUSPICIOUS_SILENCE.toSeconds());
                }
            }
        }
    }
}
