package io.github.camelmpi.world.schedule;

import io.github.camelmpi.wire.frame.RankRange;
import java.util.Comparator;
import java.util.HashSet;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Tasks that may have killed a job, and the ranks that are set aside for them. They run in a small job of their own,
 * which has those ranks' numbers and devices, so another death takes no other work down.
 */
public final class Quarantine {

    private final RankRange ranks;
    private final boolean oneAtATime;

    /** Those that have not finished. */
    final Set<ScheduledTask> suspects = new HashSet<>();

    /** Those of them that no worker holds. */
    final NavigableSet<ScheduledTask> waiting = new TreeSet<>(Comparator.comparingLong(task -> task.id));

    /** Its job, once that has joined. */
    @Nullable
    JobWorkers job;

    Quarantine(RankRange ranks, boolean oneAtATime) {
        this.ranks = ranks;
        this.oneAtATime = oneAtATime;
    }

    public RankRange ranks() {
        return ranks;
    }

    /** Whether it has no tasks any more, so that its job can end. */
    public boolean isOver() {
        return suspects.isEmpty();
    }

    /** The task that its job may start now. */
    @Nullable
    ScheduledTask next() {
        return waiting.isEmpty() || job == null || (oneAtATime && job.isBusy()) ? null : waiting.first();
    }
}
