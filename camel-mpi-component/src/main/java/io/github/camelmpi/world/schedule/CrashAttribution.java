package io.github.camelmpi.world.schedule;

import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Weighs a job's end as evidence against its tasks. Only a sole suspect is ever failed.
 *
 * <p>When a dead rank is named, its tasks are the suspects. When none is, every task of the job is one, but is given the
 * benefit of the doubt once.
 *
 * @param likely the tasks that go into {@link Quarantine}
 * @param culprit the task that has used up its retries
 */
record CrashAttribution(
        List<ScheduledTask> likely, @Nullable ScheduledTask culprit, Blame blame) {

    /** Counts the end against the tasks that it may be due to. */
    static CrashAttribution weigh(JobEnd end, Collection<ScheduledTask> suspects) {
        if (end instanceof JobEnd.Deliberate || end instanceof JobEnd.Revoked) {
            return new CrashAttribution(List.of(), null, Blame.NOT_THE_JOB);
        }
        boolean named = end instanceof JobEnd.RankDied;
        suspects.forEach(task -> task.crashes++);
        List<ScheduledTask> likely =
                suspects.stream().filter(task -> named || task.crashes >= 2).toList();
        if (likely.isEmpty()) {
            return new CrashAttribution(likely, null, Blame.JOB);
        }
        likely.forEach(task -> task.isolated = true);
        ScheduledTask first = likely.get(0);
        boolean guilty = suspects.size() == 1 && first.crashes > first.definition.crashRetries();
        boolean again = likely.stream().anyMatch(task -> task.crashes >= 2);
        return new CrashAttribution(likely, guilty ? first : null, again ? Blame.NOT_THE_JOB : Blame.UNCLEAR);
    }
}
