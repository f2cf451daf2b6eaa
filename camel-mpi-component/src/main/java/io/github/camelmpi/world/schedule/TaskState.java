package io.github.camelmpi.world.schedule;

import io.github.camelmpi.wire.frame.RankRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a task is in its life.
 *
 * <pre>
 * Created -> Queued <-> Assigned -> Finished
 *              |         |    |        ^
 *              |         |  Stuck -----+ (or Queued, for a retry)
 *              |        Cancelling ----+
 *              +-----------------------+
 * </pre>
 */
sealed interface TaskState {

    TaskState CREATED = new Created();
    TaskState QUEUED = new Queued(null);
    TaskState FINISHED = new Finished();

    /** Not yet with the scheduler. */
    record Created() implements TaskState {}

    /** In its ready queue or in quarantine, on the host. */
    record Queued(@Nullable Worker lastWorker) implements TaskState {}

    /** The states in which a worker holds the task, running it or about to. */
    sealed interface Held extends TaskState {
        Assigned assigned();
    }

    /**
     * Sent to a worker.
     *
     * @param worker for a group, its first member
     * @param expectedNanos the estimate that the worker's load counts for it
     */
    record Assigned(
            Worker worker,
            long sentAt,
            long expectedNanos,
            @Nullable GroupAttempt group) implements Held {

        @Override
        public Assigned assigned() {
            return this;
        }

        List<Worker> runners() {
            return group == null ? List.of(worker) : group.runners;
        }

        /** From its lowest rank to its highest. */
        RankRange ranks() {
            return group == null
                    ? new RankRange(worker.rank, 1)
                    : RankRange.covering(
                            group.members.stream().map(member -> member.rank).toList());
        }
    }

    /** Its workers were asked to give it up. Whatever they answer, it does not run again. */
    record Cancelling(Assigned assigned) implements Held {}

    /** It timed out and ignored the interrupt on that worker, so its attempt ends only with the job. */
    record Stuck(Assigned assigned, Worker worker) implements Held {}

    record Finished() implements TaskState {}
}
