package io.github.camelmpi.world.schedule;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.wire.frame.Frame;
import io.github.camelmpi.wire.frame.Result;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;

/**
 * Follows every task from its queue to its one completion, while jobs join and leave. It has no threads, does no I/O
 * and decodes no payload. One thread owns it, and tells it the time.
 */
public final class Scheduler {

    private final WorldListener events;
    final CrashAttribution attribution = new CrashAttribution();
    final Dispatcher dispatcher = new Dispatcher(attribution);
    private long nextId = 1;

    public Scheduler(WorldListener events) {
        this.events = events;
    }

    public void add(ScheduledTask task) {
        task.id = nextId;
        nextId += task.count;
        task.state = TaskState.QUEUED;
        task.queue.add(task);
        dispatcher.activate(task.queue);
        events.queued(task);
    }

    /** Sends what can be sent. Returns whether it should be called again within milliseconds, even if nothing happens. */
    public boolean dispatch(long now) {
        return dispatcher.dispatch(now);
    }

    /** Adds a worker for each rank of a job whose ranks are all ready. */
    public void addJob(int job, List<Frame.Ready> ranks, JobLink link) {
        dispatcher.jobs.add(new JobWorkers(job, ranks, link, events));
        events.jobJoined(job, ranks);
    }

    /** Gives a job no more tasks, and recalls those that wait there. Its results are still taken. */
    public void drainJob(int job) {
        job(job).ifPresent(workers -> workers.draining = true);
    }

    /**
     * Removes a job's workers, if it has joined, and takes back their tasks, to run again or to fail.
     *
     * @return whether tasks are to blame, so that the end does not count against the job
     */
    public boolean removeJob(int job, JobEnd end) {
        JobWorkers workers = job(job).orElse(null);
        if (workers == null) {
            return false;
        }
        List<ScheduledTask> onDeadRank = end instanceof JobEnd.RankDied died
                ? List.copyOf(workers.workers.get(died.rank()).singles())
                : null;
        List<ScheduledTask> lost = remove(workers);
        CrashAttribution.Finding finding = attribution.weigh(end, onDeadRank == null ? lost : onDeadRank);
        // Each goes to the front of its queue, so this leaves the oldest first.
        lost.sort(Comparator.comparingLong(task -> -task.id));
        lost.forEach(task -> recover(task, end, task.equals(finding.culprit())));
        return finding.dueToTasks();
    }

    public void onResults(WorkerId from, List<Result> results, long now) {
        Worker worker = worker(from);
        for (Result result : results) {
            ScheduledTask task = worker.expect(result.id());
            task.definition.duration().observe(result);
            GroupAttempt group = task.assigned().group();
            if (group != null) {
                onMemberResult(task, group, worker, result, now);
                continue;
            }
            Completion completion = completion(task, task.index, worker, result);
            if (task.count > 1 && completion.succeeded()) {
                task.owner.finished(task, completion);
                worker.dropFirst();
                events.finished(task, completion, false);
            } else {
                endAttempt(worker.removeFirst(), completion);
            }
        }
        worker.job.unloaded(worker, true, now);
    }

    /** The worker has given back tasks that it had not started. That does not count as an attempt. */
    public void onReturned(WorkerId from, long[] ids, long now) {
        Worker worker = worker(from);
        worker.recalling = false;
        long[] sorted = LongStream.of(ids).sorted().toArray();
        List<ScheduledTask> returned = worker.remove(task -> Arrays.binarySearch(sorted, task.id) >= 0);
        for (int i = returned.size() - 1; i >= 0; i--) {
            ScheduledTask task = returned.get(i);
            task.attempt--;
            if (task.state instanceof TaskState.Cancelling) {
                finish(task, aborted(task, AbortReasons.cancelled(task)), true);
            } else {
                requeue(task);
            }
        }
        worker.job.unloaded(worker, false, now);
    }

    public void onProgress(WorkerId from, Frame.Progress progress) {
        Worker worker = worker(from);
        worker.singles().stream()
                .filter(task -> task.id == progress.id())
                .findFirst()
                .ifPresent(task -> events.progressed(task, worker, progress.done(), progress.total()));
    }

    /** Notes a task that will not stop, and returns its name. Its attempt ends when the caller has ended the job. */
    public String onStuck(WorkerId from, long id) {
        Worker worker = worker(from);
        worker.singles();
        ScheduledTask task = worker.expect(id);
        if (task.state instanceof TaskState.Assigned assigned) {
            task.state = new TaskState.Stuck(assigned, worker);
        }
        return task.definition.name();
    }

    /** Cancels a task that has a record of its own. */
    public void cancel(ScheduledTask task) {
        if (task.state instanceof TaskState.Queued) {
            finish(task, aborted(task, AbortReasons.cancelled(task)), true);
        } else if (task.state instanceof TaskState.Held held && !(held instanceof TaskState.Cancelling)) {
            GroupAttempt group = held.assigned().group();
            for (Worker worker : group == null ? List.of(held.assigned().worker()) : group.members) {
                cancelOn(worker, List.of(task));
            }
        }
    }

    /** Cancels every task of a queue. */
    public void cancel(ReadyQueue queue) {
        queue.drain().forEach(this::cancel);
        for (JobWorkers job : dispatcher.jobs) {
            for (Worker worker : job.workers) {
                if (queue.ranks.get(worker.rank)) {
                    cancelOn(
                            worker,
                            worker.singles().stream()
                                    .filter(task -> task.queue.equals(queue))
                                    .toList());
                }
            }
        }
    }

    /** Fails every task and removes every job, whose further frames must not be passed on. */
    public void failAll(MpiException error) {
        List<ScheduledTask> all = new ArrayList<>();
        List.copyOf(dispatcher.jobs).forEach(job -> all.addAll(remove(job)));
        dispatcher.queues.forEach(queue -> all.addAll(queue.drain()));
        all.forEach(task -> finish(task, aborted(task, error), task.state instanceof TaskState.Cancelling));
    }

    private Optional<JobWorkers> job(int number) {
        for (JobWorkers job : dispatcher.jobs) {
            if (job.number == number) {
                return Optional.of(job);
            }
        }
        return Optional.empty();
    }

    private Worker worker(WorkerId id) {
        return job(id.job())
                .orElseThrow(() -> new IllegalStateException("a frame from " + id + ", which has not joined"))
                .workers
                .get(id.rank());
    }

    /** Returns the tasks that the job held, each once. */
    private List<ScheduledTask> remove(JobWorkers job) {
        dispatcher.jobs.remove(job);
        Set<ScheduledTask> held = new LinkedHashSet<>();
        job.workers.forEach(worker -> held.addAll(worker.remove(task -> true)));
        held.stream().filter(ScheduledTask::isGroup).forEach(task -> task.queue.runningGroups--);
        events.jobLeft(job.number);
        return new ArrayList<>(held);
    }

    private static void cancelOn(Worker worker, List<ScheduledTask> tasks) {
        if (!tasks.isEmpty()) {
            tasks.forEach(task -> task.state = new TaskState.Cancelling(task.assigned()));
            worker.send(
                    new Frame.Cancel(tasks.stream().mapToLong(task -> task.id).toArray()));
        }
    }

    private void recover(ScheduledTask task, JobEnd end, boolean culprit) {
        if (task.state instanceof TaskState.Cancelling) {
            finish(task, aborted(task, AbortReasons.cancelled(task)), true);
        } else if (task.state instanceof TaskState.Stuck stuck) {
            long ran = task.definition.descriptor().timeoutNanos();
            MpiException error = AbortReasons.stuck(task, stuck.worker());
            endAttempt(task, new Completion.Aborted(task.index, stuck.worker(), task.attempt, ran, error));
        } else if (task.definition.atMostOnce()) {
            finish(task, aborted(task, AbortReasons.outcomeUnknown(task, end)), false);
        } else if (task.inputPerRank != null && !task.definition.replay()) {
            finish(task, aborted(task, AbortReasons.notReplayed(task, end)), false);
        } else if (culprit) {
            finish(task, aborted(task, AbortReasons.killedItsRank(task, end)), false);
        } else {
            requeue(task);
        }
    }

    /** Members stay busy until the last has answered, so that they come free together. */
    private void onMemberResult(ScheduledTask task, GroupAttempt group, Worker worker, Result result, long now) {
        boolean onAllRanks = task.inputPerRank != null;
        Completion completion =
                completion(task, onAllRanks ? group.members.indexOf(worker) : task.index, worker, result);
        group.answer(worker, completion, result.status() == Result.Status.RELEASED);
        if (onAllRanks && (task.definition.replay() || task.definition.failureRetries() > 0)) {
            group.withheld.add(completion);
        } else if (onAllRanks) {
            task.owner.memberFinished(completion);
        }
        if (group.isComplete()) {
            for (Worker member : group.members) {
                member.removeFirst();
                member.job.unloaded(member, true, now);
            }
            task.queue.runningGroups--;
            endAttempt(task, group.verdict());
        }
    }

    private void endAttempt(ScheduledTask task, Completion completion) {
        boolean cancelled = task.state instanceof TaskState.Cancelling;
        if (!completion.succeeded() && !cancelled && task.failures++ < task.definition.failureRetries()) {
            requeue(task);
            return;
        }
        GroupAttempt group = task.assigned().group();
        if (group != null) {
            group.withheld.forEach(task.owner::memberFinished);
        }
        finish(task, completion, cancelled);
    }

    private void requeue(ScheduledTask task) {
        attribution.requeued(task);
        task.state = new TaskState.Queued(task.worker());
        task.queue.putBack(task, attribution.isBisected(task));
        dispatcher.activate(task.queue);
    }

    private void finish(ScheduledTask task, Completion completion, boolean cancelled) {
        attribution.finished(task);
        task.state = TaskState.FINISHED;
        events.finished(task, completion, cancelled);
        task.owner.finished(task, completion);
    }

    private static Completion completion(ScheduledTask task, long index, Worker worker, Result result) {
        return switch (result.status()) {
            case RETURNED, THREW, RELEASED -> new Completion.Answer(index, worker, task.attempt, result);
            case TIMED_OUT ->
                new Completion.Aborted(
                        index, worker, task.attempt, result.durationNanos(), AbortReasons.timedOut(task, worker));
            case CANCELLED ->
                new Completion.Aborted(
                        index, worker, task.attempt, result.durationNanos(), AbortReasons.cancelled(task));
        };
    }

    private static Completion aborted(ScheduledTask task, MpiException error) {
        return new Completion.Aborted(task.index, task.worker(), Math.max(1, task.attempt), 0, error);
    }
}
