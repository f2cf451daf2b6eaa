package io.github.camelmpi.rank.program;

import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Sorts a persistent program's lines into the answer that is due, and surplus lines. */
final class Answers implements Child.Sink {

    private final Lines lines;

    /** Set while an answer is due. */
    private @Nullable BooleanSupplier inputIsUnread;

    private Lines.@Nullable Line answer;
    private Lines.@Nullable Line surplus;
    private boolean surplusMayBeAnswer;
    private boolean ended;

    Answers(int longestLine) {
        lines = new Lines(longestLine, this::add);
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

    synchronized Optional<Lines.Line> answer() {
        return Optional.ofNullable(answer);
    }

    /** The first surplus line that could be an answer, or else the first. */
    synchronized Optional<Lines.Line> surplus() {
        return Optional.ofNullable(surplus);
    }

    /** When answers have shifted, the last real one is left over. Other text shows no shift, nor does a real
     * answer that follows such text. */
    synchronized boolean mayHaveShifted() {
        return surplusMayBeAnswer && (answer == null || Results.mayBeOne(answer));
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

    private void add(Lines.Line line) {
        if (inputIsUnread != null && !inputIsUnread.getAsBoolean()) {
            answer = line;
            inputIsUnread = null;
        } else if (!surplusMayBeAnswer) {
            surplusMayBeAnswer = Results.mayBeOne(line);
            surplus = surplus == null || surplusMayBeAnswer ? line : surplus;
        }
    }
}
