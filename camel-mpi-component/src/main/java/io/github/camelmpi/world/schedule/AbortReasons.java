package io.github.camelmpi.world.schedule;

import io.github.camelmpi.api.DeadlineExceededException;
import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.OutcomeUnknownException;
import io.github.camelmpi.api.RankLostException;
import io.github.camelmpi.api.TaskTimeoutException;
import io.github.camelmpi.api.WorkCancelledException;
import io.github.camelmpi.support.Durations;

/** Words the ways in which a task can end without an answer of its own. */
final class AbortReasons {

    private AbortReasons() {}

    static MpiException cancelled(ScheduledTask task) {
        String name = "task " + task.definition.name();
        return task.overdue
                ? new DeadlineExceededException(
                        name + (task.attempt == 0 ? " had not started" : " had not finished") + " by its deadline, "
                                + Durations.exactSeconds(task.definition.deadlineNanos()) + " after its submission")
                : new WorkCancelledException(name + " was cancelled");
    }

    static MpiException timedOut(ScheduledTask task, Worker worker) {
        return new TaskTimeoutException(where(task, worker) + timeout(task));
    }

    static MpiException stuck(ScheduledTask task, Worker worker) {
        return new TaskTimeoutException(
                where(task, worker) + timeout(task) + " and ignored the interrupt, so the ranks were ended");
    }

    static MpiException killedItsRank(ScheduledTask task, JobEnd end) {
        return new RankLostException(where(task, task.assigned().worker()) + " lost its rank"
                + (task.crashes > 1 ? " on each of " + task.crashes + " tries" : "") + ": " + end.reason());
    }

    static MpiException outcomeUnknown(ScheduledTask task, JobEnd end) {
        return new OutcomeUnknownException("outcome unknown of "
                + where(task, task.assigned().worker()) + ", which must not run twice: " + end.reason());
    }

    static MpiException notReplayed(ScheduledTask task, JobEnd end) {
        return new RankLostException("task " + task.definition.name() + " lost its ranks: " + end.reason());
    }

    private static String timeout(ScheduledTask task) {
        return " timed out after "
                + Durations.exactSeconds(task.definition.descriptor().timeoutNanos());
    }

    private static String where(ScheduledTask task, Worker worker) {
        return "task " + task.definition.name() + " on " + worker;
    }
}
