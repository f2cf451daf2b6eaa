package io.github.camelmpi.world.schedule;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/** The unfinished tasks that have a deadline. Each has a record of its own. */
final class Deadlines {
    private final List<ScheduledTask> submitted = new ArrayList<>();
    private final NavigableSet<ScheduledTask> pending = new TreeSet<>(
            Comparator.comparingLong((ScheduledTask task) -> task.dueAt).thenComparingLong(task -> task.id));

    /** Its time counts from the next call of {@link #takeOverdue}. */
    void add(ScheduledTask task) {
        if (task.definition.deadlineNanos() > 0) {
            submitted.add(task);
        }
    }

    void remove(ScheduledTask task) {
        if (task.definition.deadlineNanos() > 0) {
            pending.remove(task);
        }
    }

    List<ScheduledTask> takeOverdue(long now) {
        if (submitted.isEmpty() && pending.isEmpty()) {
            return List.of();
        }
        submitted.stream()
                .filter(task -> !(task.state instanceof TaskState.Finished))
                .forEach(task -> start(task, now));
        submitted.clear();
        List<ScheduledTask> overdue = new ArrayList<>();
        while (!pending.isEmpty() && pending.first().dueAt <= now) {
            ScheduledTask task = requireNonNull(pending.pollFirst());
            task.overdue = !(task.state instanceof TaskState.Cancelling);
            overdue.add(task);
        }
        return overdue;
    }

    private void start(ScheduledTask task, long now) {
        ReadyQueue queue = task.queue;
        if (!queue.isScatter || queue.firstSubmittedAt == ReadyQueue.NEVER) {
            queue.firstSubmittedAt = now;
        }
        task.dueAt = queue.firstSubmittedAt + task.definition.deadlineNanos();
        pending.add(task);
    }
}
