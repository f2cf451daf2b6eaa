package io.github.camelmpi.world.schedule;

import io.github.camelmpi.wire.frame.Frame;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes prefetched tasks back from the workers where they should no longer wait. */
final class Recalls {

    /** How long tasks may wait on a busy worker while another is idle. */
    private static final long RECALL_NANOS = 4_000_000;

    /** How long they may wait on a worker that reports nothing, beyond what was expected. */
    private static final long OVERDUE_NANOS = 100_000_000;

    /** How long they may wait on a worker that reports, but whose tasks have turned out far slower than expected. */
    private static final long MISJUDGED_NANOS = 1_000_000_000;

    /** The world's ranks that are idle and not reserved in some job. */
    private final BitSet spare = new BitSet();

    /** The set that was last held against {@link #spare}, since nearly all workers have the same. */
    private @Nullable BitSet lastCompared;

    private boolean lastHadSpare;
    private boolean dueSoon;

    /** Looks at every worker that has tasks waiting, after a round of dispatching that looked at every job. */
    void send(List<JobWorkers> jobs, boolean paused, long now) {
        boolean anyIdle = findSpare(jobs);
        dueSoon = false;
        for (JobWorkers job : jobs) {
            for (int place = job.backlogged.nextSetBit(0); place >= 0; place = job.backlogged.nextSetBit(place + 1)) {
                Worker worker = job.workers.get(place);
                if (!worker.recalling && (paused || job.draining || shouldRecall(worker, now))) {
                    worker.recalling = true;
                    job.backlogged.clear(place);
                    worker.send(new Frame.Recall());
                }
            }
            dueSoon |= !job.backlogged.isEmpty() && (anyIdle || !job.reserved.forGroups.isEmpty());
        }
    }

    /** Whether one may fall due within milliseconds. */
    boolean areDueSoon() {
        return dueSoon;
    }

    /** Returns whether any worker is idle, reserved or not. */
    private boolean findSpare(List<JobWorkers> jobs) {
        boolean anyIdle = false;
        spare.clear();
        lastCompared = null;
        for (JobWorkers job : jobs) {
            anyIdle |= job.hasIdleWorker();
            BitSet places = job.available(job.idle);
            for (int place = places.nextSetBit(0); place >= 0; place = places.nextSetBit(place + 1)) {
                spare.set(job.ranks.first() + place);
            }
        }
        return anyIdle;
    }

    private boolean shouldRecall(Worker worker, long now) {
        Reservations reserved = worker.job.reserved;
        long expected = worker.running().expectedNanos();
        boolean overdue = now - worker.heardAt > OVERDUE_NANOS + 2 * expected;
        boolean misjudged = now - worker.running().sentAt() > MISJUDGED_NANOS + 2 * expected;
        boolean waitsLong = now - worker.prefetchedAt > RECALL_NANOS || expected > RECALL_NANOS;
        boolean betterElsewhere = reserved.forGroups.get(worker.place) || hasSpare(worker.alternatives);
        boolean outranked = reserved.priority > worker.lowestPriority() && reserved.places.get(worker.place);
        return outranked || overdue || misjudged || (waitsLong && betterElsewhere);
    }

    private boolean hasSpare(@Nullable BitSet ranks) {
        if (ranks != null && !ranks.equals(lastCompared)) {
            lastCompared = ranks;
            lastHadSpare = ranks.intersects(spare);
        }
        return ranks != null && lastHadSpare;
    }
}
