package io.github.camelmpi.world.schedule;

import io.github.camelmpi.wire.frame.Frame;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** The workers of one job, and the sets of their ranks by which the dispatcher finds one quickly. */
final class JobWorkers {

    final int number;
    final JobLink link;
    final List<Worker> workers;

    final BitSet idle = new BitSet();

    /** Busy ranks that have reported since they last prefetched. */
    final BitSet mayPrefetch = new BitSet();

    /** Ranks with tasks waiting that have not been recalled. */
    final BitSet backlogged = new BitSet();

    /** Ranks that a queue is waiting for, in the present round of dispatching; and those of them that a group needs. */
    final BitSet reserved = new BitSet();

    final BitSet reservedForGroups = new BitSet();

    /** Whether it takes no more tasks. */
    boolean draining;

    private final BitSet selection = new BitSet();

    JobWorkers(int number, List<Frame.Ready> ranks, JobLink link, WorldListener events) {
        this.number = number;
        this.link = link;
        workers = IntStream.range(0, ranks.size())
                .mapToObj(rank -> new Worker(this, rank, ranks.get(rank).host(), events))
                .toList();
        idle.set(0, ranks.size());
    }

    /** Those of the candidates that may be given work now. The set is good until the next call. */
    BitSet available(BitSet candidates) {
        selection.clear();
        if (!draining) {
            selection.or(candidates);
            selection.andNot(reserved);
        }
        return selection;
    }

    /** The same, of the queue's ranks. */
    BitSet available(BitSet candidates, ReadyQueue queue) {
        available(candidates).and(queue.ranks);
        return selection;
    }

    /** Whether it has enough of the task's ranks, busy or not. */
    boolean fits(ScheduledTask task) {
        return !draining && task.queue.ranks.get(0, workers.size()).cardinality() >= task.ranksNeeded();
    }

    /** Tasks have left the worker; {@code ran} if that is because they ran. */
    void unloaded(Worker worker, boolean ran, long now) {
        idle.set(worker.rank, worker.size() == 0);
        backlogged.set(worker.rank, worker.size() > 1);
        mayPrefetch.set(worker.rank, ran && worker.size() > 0);
        if (ran) {
            worker.heardAt = now;
        }
    }
}
