package io.github.camelmpi.campaign;

import io.github.camelmpi.status.StatusFile;
import io.github.camelmpi.support.ErrorTally;
import io.github.camelmpi.world.Scatter;
import java.util.Optional;
import org.agrona.collections.IntArrayList;
import org.agrona.collections.Long2LongHashMap;
import org.agrona.collections.LongArrayList;

/** Where each input of one run stands, between the threads that feed, journal and read it. It keeps 12 bytes for each. */
final class CampaignInputs {
    static final long UNFINISHED = -1;

    /** How far the feeder may be ahead of the reader, who may keep something for each input. */
    private static final int MOST_AHEAD = 1 << 18;

    /** An input's place, and where its outcome is in the journal. */
    record Ready(int index, long offset) {}

    private final Scatter.Order order;
    private final LongArrayList offsets = new LongArrayList();
    private final IntArrayList completed = new IntArrayList();
    private final ErrorTally errors = new ErrorTally();
    private final Long2LongHashMap retried = new Long2LongHashMap(UNFINISHED);
    private long expected;
    private int read;
    private long failed;
    private long ran;
    private boolean exhausted;
    private boolean ended;

    /** @param expected how many there will be, or 0 if that is not known */
    CampaignInputs(Scatter.Order order, long expected) {
        this.order = order;
        this.expected = expected;
    }

    /** Waits for room, and returns the next input's index. */
    synchronized int add() throws InterruptedException {
        while (offsets.size() - read >= MOST_AHEAD && !ended) {
            wait();
        }
        if (ended) {
            throw new InterruptedException();
        }
        offsets.addLong(UNFINISHED);
        return offsets.size() - 1;
    }

    synchronized void exhausted() {
        exhausted = true;
        expected = offsets.size();
    }

    /**
     * @param error empty if it succeeded
     * @param now whether this run has finished it
     */
    synchronized void finished(int index, long offset, Optional<String> error, boolean now) {
        offsets.setLong(index, offset);
        retried.remove(index);
        completed.addInt(index);
        ran += now ? 1 : 0;
        failed += error.isPresent() ? 1 : 0;
        error.ifPresent(errors::add);
        notifyAll();
    }

    synchronized void end() {
        ended = true;
        notifyAll();
    }

    /** The next for the reader; nothing once the run has ended without it. */
    synchronized Optional<Ready> take() throws InterruptedException {
        while (!isReady() && !ended) {
            wait();
        }
        if (!isReady()) {
            return Optional.empty();
        }
        int index = order == Scatter.Order.INPUT ? read : completed.getInt(read);
        if (offsets.size() - read++ >= MOST_AHEAD) {
            notifyAll();
        }
        return Optional.of(new Ready(index, offsets.getLong(index)));
    }

    private boolean isReady() {
        return order == Scatter.Order.INPUT
                ? read < offsets.size() && offsets.getLong(read) != UNFINISHED
                : read < completed.size();
    }

    /** Keeps an earlier failure in the table until the input has run again. */
    synchronized void retrying(int index, long offset) {
        retried.put(index, offset);
    }

    /** Whether a table is worth writing. One of the inputs so far, or of none, must not replace a longer one. */
    synchronized boolean hasTable(int earlierTasks) {
        return exhausted ? earlierTasks == 0 || !offsets.isEmpty() : completed.size() + retried.size() > earlierTasks;
    }

    /** The offsets in input order, if there {@linkplain #hasTable is a table}. */
    synchronized Optional<long[]> offsets(int earlierTasks) {
        if (!hasTable(earlierTasks)) {
            return Optional.empty();
        }
        long[] table = offsets.toLongArray();
        retried.forEachLong((index, offset) -> table[(int) index] = offset);
        return Optional.of(table);
    }

    synchronized long ran() {
        return ran;
    }

    synchronized StatusFile.Counts counts(long journalBytes) {
        return new StatusFile.Counts(
                completed.size() - failed,
                failed,
                Math.max(expected, offsets.size()) - completed.size(),
                ran,
                journalBytes,
                errors.commonest(),
                null);
    }
}
