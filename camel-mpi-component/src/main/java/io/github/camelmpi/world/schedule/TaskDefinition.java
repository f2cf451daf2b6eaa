package io.github.camelmpi.world.schedule;

import io.github.camelmpi.wire.frame.TaskDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * What tasks that are submitted alike have in common.
 *
 * @param name the task's name in messages
 * @param descriptor what a rank is told
 * @param crashRetries how many more attempts a task gets after it has killed its rank
 * @param failureRetries how many more it gets after it has thrown or timed out
 * @param replay whether work on all ranks runs again when its job is lost
 * @param timeRequestNanos how long a job must have left to start one, or 0
 * @param deadlineNanos how long after its submission one must have finished, or 0
 */
public record TaskDefinition(
        String name,
        TaskDescriptor descriptor,
        int ranksPerTask,
        int crashRetries,
        int failureRetries,
        boolean atMostOnce,
        boolean replay,
        long timeRequestNanos,
        TaskResources resources,
        int priority,
        long deadlineNanos,
        DurationEstimate duration,
        @Nullable ProgressTarget progress) {

    /** Where the submitter wants the tasks' progress. */
    @FunctionalInterface
    public interface ProgressTarget {
        void accept(long index, int rank, long done, long total);
    }

    /** Whether each task must have its workers to itself, with no other queued before or behind it. */
    public boolean isExclusive() {
        return ranksPerTask > 1 || atMostOnce || !resources.isNone();
    }

    /** How many processes each has: members of its group, or of its MPI job. */
    int slots() {
        return Math.max(ranksPerTask, resources.mpiRanks());
    }

    /** How many ranks each keeps from other work. */
    public int ranksHeld() {
        return slots() * Math.max(1, resources.cpus());
    }
}
