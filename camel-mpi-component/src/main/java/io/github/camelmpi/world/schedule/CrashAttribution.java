package io.github.camelmpi.world.schedule;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the task that kills ranks, and blames only a sole suspect.
 *
 * <p>When a dead rank is named, its tasks are the suspects. Each then runs alone on a worker, all in parallel, so the
 * next crash names one. When no rank is named, every task of the job is a suspect; after two such crashes it joins a
 * bisection, in which only suspects run, half as many at once after each crash.
 */
final class CrashAttribution {

    /**
     * @param culprit the task that has used up its retries
     * @param dueToTasks whether the crash narrowed down a culprit, and so is no fault of the job's own
     */
    record Finding(@Nullable ScheduledTask culprit, boolean dueToTasks) {}

    private final Set<ScheduledTask> bisected = new HashSet<>();
    private final Set<ScheduledTask> running = new HashSet<>();
    private int mostAtOnce;

    /** Weighs a job's end, given the tasks that it may be due to. */
    Finding weigh(JobEnd end, Collection<ScheduledTask> suspects) {
        if (end instanceof JobEnd.Deliberate) {
            return new Finding(null, true);
        }
        boolean named = end instanceof JobEnd.RankDied;
        suspects.forEach(task -> task.crashes++);
        List<ScheduledTask> likely =
                suspects.stream().filter(task -> named || task.crashes >= 2).toList();
        likely.forEach(task -> task.isolated = true);
        if (suspects.size() == 1
                && likely.size() == 1
                && likely.get(0).crashes > likely.get(0).definition.crashRetries()) {
            bisected.clear();
            running.clear();
            return new Finding(likely.get(0), true);
        }
        if (!named && !likely.isEmpty()) {
            bisected.addAll(likely);
            mostAtOnce = Math.max(1, likely.size() / 2);
        }
        return new Finding(null, !likely.isEmpty());
    }

    boolean isBisected(ScheduledTask task) {
        return !bisected.isEmpty() && bisected.contains(task);
    }

    boolean allowsStartOf(ScheduledTask task) {
        return bisected.isEmpty() || (running.size() < mostAtOnce && bisected.contains(task));
    }

    void assigned(ScheduledTask task) {
        if (isBisected(task)) {
            running.add(task);
        }
    }

    void requeued(ScheduledTask task) {
        running.remove(task);
    }

    void finished(ScheduledTask task) {
        if (isBisected(task)) {
            running.remove(task);
            bisected.remove(task);
        }
    }
}
