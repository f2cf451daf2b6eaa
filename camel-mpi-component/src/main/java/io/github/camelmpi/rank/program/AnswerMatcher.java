package io.github.camelmpi.rank.program;

import io.github.camelmpi.rank.program.output.LineSplitter;
import io.github.camelmpi.rank.program.output.OutputSink;
import io.github.camelmpi.support.json.JsonReader;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Sorts a persistent program's lines into the answer that is due, and surplus lines. */
final class AnswerMatcher implements OutputSink {

    private final LineSplitter lines;

    /** Set while an answer is due. */
    private @Nullable BooleanSupplier inputIsUnread;

    private LineSplitter.@Nullable Line answer;
    private LineSplitter.@Nullable Line surplus;
    private boolean surplusMayBeAnswer;
    private boolean ended;

    /** @param takeReport tells whether a line was a report, which is neither of the two */
    AnswerMatcher(int longestLine, Predicate<LineSplitter.Line> takeReport) {
        lines = new LineSplitter(longestLine, line -> {
            if (!takeReport.test(line)) {
                add(line);
            }
        });
    }

    /** Makes the next line the answer, unless it comes before the program has read the input. */
    synchronized void expect(BooleanSupplier isUnread) {
        inputIsUnread = isUnread;
        answer = null;
    }

    /** Waits until there is an answer or a surplus line, or until none can come. Tells whether that is so. */
    synchronized boolean await(Duration time) throws InterruptedException {
        long deadline = System.nanoTime() + time.toNanos();
        while (answer == null && surplus == null && !ended) {
            long left = deadline - System.nanoTime();
            if (left <= 0) {
                return false;
            }
            wait(left / 1_000_000 + 1);
        }
        return true;
    }

    synchronized Optional<LineSplitter.Line> answer() {
        return Optional.ofNullable(answer);
    }

    /** The first surplus line that could be an answer, or else the first. */
    synchronized Optional<LineSplitter.Line> surplus() {
        return Optional.ofNullable(surplus);
    }

    /**
     * Whether each answer may have come one input late, which leaves the last one over as a surplus line. Text that is
     * not JSON shows no such shift, nor does a real answer that follows such text.
     */
    synchronized boolean mayHaveShifted() {
        return surplusMayBeAnswer && (answer == null || mayBeAnswer(answer));
    }

    /** Synchronised, so that a waiter sees all the lines that came in one read with the answer. */
    @Override
    public synchronized void accept(byte[] bytes, int length) {
        lines.accept(bytes, length);
        notifyAll();
    }

    @Override
    public synchronized void end() {
        lines.end();
        ended = true;
        notifyAll();
    }

    private void add(LineSplitter.Line line) {
        if (inputIsUnread != null && !inputIsUnread.getAsBoolean()) {
            answer = line;
            inputIsUnread = null;
        } else if (!surplusMayBeAnswer) {
            surplusMayBeAnswer = mayBeAnswer(line);
            surplus = surplus == null || surplusMayBeAnswer ? line : surplus;
        }
    }

    /** Whether the line is a result, or may be the start of one. */
    static boolean mayBeAnswer(LineSplitter.Line line) {
        try {
            return line.cut() || PrintedJson.parse(line.bytes()).length > 0;
        } catch (JsonReader.Malformed ordinaryText) {
            return false;
        }
    }
}
