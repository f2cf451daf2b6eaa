package io.github.camelmpi.world.schedule;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.wire.frame.EncodedResults;
import io.github.camelmpi.wire.frame.Frame;
import io.github.camelmpi.wire.frame.Result;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows every task from its queue to its one completion, while jobs join and leave. It has no threads, does no I/O
 * and decodes no payload. One thread owns it, and tells it the time.
 */
public final class Scheduler {

    private final WorldListener events;
    final Dispatcher dispatcher = new Dispatcher();
    private final Quarantines quarantines = dispatcher.quarantines;
    private final Deadlines deadlines = new Deadlines();
    private final Capacity capacity = new Capacity(dispatcher.jobs);
    private final Map<Integer, JobWorkers> jobsByNumber = new HashMap<>();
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
        deadlines.add(task);
        capacity.noteRequest(task);
        events.queued(task);
    }

    /** Sends what can be sent. Returns whether it should be called again within milliseconds, even if nothing happens. */
    public boolean dispatch(long now) {
        cancel(deadlines.takeOverdue(now));
        return dispatcher.dispatch(now);
    }

    /** While it is paused no task starts, and what was sent ahead is recalled. */
    public void setPaused(boolean paused) {
        dispatcher.paused = paused;
    }

    public boolean isPaused() {
        return dispatcher.paused;
    }

    public Capacity capacity() {
        return capacity;
    }

    /** What each busy worker is running. */
    public List<Activity> activities(long now) {
        return workers()
                .filter(worker -> worker.size() > 0)
                .map(worker -> Activity.of(worker, now))
                .toList();
    }

    /**
     * Adds a worker for each rank of a job whose ranks are all ready. It succeeds any job that has the same numbers,
     * which drains.
     *
     * @param quarantine if the job is for that alone
     */
    public JobWorkers addJob(
            int number, int firstRank, List<Frame.Ready> ranks, @Nullable Quarantine quarantine, JobLink link) {
        JobWorkers job = new JobWorkers(number, firstRank, ranks, quarantine, link, events);
        dispatcher.jobs.forEach(job::meet);
        if (quarantine != null) {
            quarantine.job = job;
        }
        dispatcher.add(job);
        jobsByNumber.put(number, job);
        events.jobJoined(number, firstRank, ranks);
        return job;
    }

    /** Removes a job's workers, if it has joined, and takes back their tasks, to run again or to fail. */
    public Blame removeJob(int number, JobEnd end) {
        JobWorkers job = jobsByNumber.get(number);
        if (job == null) {
            return Blame.JOB;
        }
        List<ScheduledTask> onDeadRank = end instanceof JobEnd.RankDied died
                ? List.copyOf(job.worker(died.rank()).singles())
                : null;
        List<ScheduledTask> lost = remove(job);
        CrashAttribution crash = CrashAttribution.weigh(end, onDeadRank == null ? lost : onDeadRank);
        quarantines.isolate(crash.likely(), job, dispatcher.jobs);

        // Each goes to the front of its queue, so this leaves the oldest first.
        lost.sort(Comparator.comparingLong(task -> -task.id));
        lost.forEach(task -> recover(task, end, task.equals(crash.culprit())));
        return crash.blame();
    }

    /** Those that have tasks. Each needs a job of its own, or else must be lifted. */
    public List<Quarantine> quarantines() {
        return List.copyOf(quarantines.open);
    }

    /** Lets the suspects run among other tasks again. */
    public void lift(Quarantine quarantine) {
        quarantines.lift(quarantine).forEach(this::requeue);
    }

    /** What could start now, if there were workers for it. */
    public List<Backlog> backlogs() {
        return dispatcher.queues.stream()
                .filter(queue -> !dispatcher.paused)
                .map(ReadyQueue::peek)
                .filter(Objects::nonNull)
                .map(Backlog::new)
                .toList();
    }

    /** Fails tasks that no job can run. */
    public void fail(Backlog backlog, MpiException error) {
        backlog.first.queue.drain().forEach(task -> finish(task, aborted(task, error), false));
    }

    public void onResults(WorkerId from, List<Result> results, long now) {
        Worker worker = worker(from);
        int next = 0;
        while (next < results.size()) {
            ScheduledTask task = worker.expect(results.get(next).id());
            Completion run = results instanceof EncodedResults frame ? successes(task, worker, frame, next) : null;
            if (run != null) {
                task.owner.finished(task, run);
                worker.dropFirst(run.count());
                worker.job.hasSucceeded = true;
                events.finished(task, run, false);
                next += run.count();
            } else {
                onResult(task, worker, results.get(next++), now);
            }
        }
        unloaded(worker, true, now);
    }

    /** Those of a record's tasks, short of its last, that have returned by the results from that place on; null if none. */
    private static @Nullable Completion successes(ScheduledTask task, Worker worker, EncodedResults frame, int from) {
        int end = Math.min(from + task.count - 1, frame.size());
        int at = from;
        while (at < end && frame.id(at) == task.id + at - from && frame.status(at) == Result.Status.RETURNED) {
            task.definition.duration().observe(frame.durationNanos(at), frame.payloadBytes(at));
            at++;
        }
        return at == from
                ? null
                : new Completion.Successes(
                        task.index, worker.rank, worker.host(), task.attempt, frame, from, at - from);
    }

    private void onResult(ScheduledTask task, Worker worker, Result result, long now) {
        task.definition
                .duration()
                .observe(
                        result.durationNanos(),
                        (long) result.value().length() + result.headers().length());
        worker.job.hasSucceeded |= result.status() == Result.Status.RETURNED;
        GroupAttempt group = task.assigned().group();
        if (group != null) {
            onMemberResult(task, group, worker, result, now);
        } else {
            Completion completion = completion(task, task.index, worker, result);
            endAttempt(worker.removeFirst(), completion);
        }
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
        unloaded(worker, false, now);
    }

    public void onProgress(WorkerId from, Frame.Progress progress) {
        Worker worker = worker(from);
        held(worker, progress.id()).ifPresent(task -> {
            worker.progress = progress;
            events.progressed(task, worker, progress.done(), progress.total());
        });
    }

    public void onReport(WorkerId from, Frame.Report report) {
        held(worker(from), report.id()).ifPresent(task -> task.owner.reported(task, report.step(), report.loss()));
    }

    private static Optional<ScheduledTask> held(Worker worker, long id) {
        return worker.singles().stream().filter(task -> task.id == id).findFirst();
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
        cancel(List.of(task));
    }

    /** Cancels a task that has a record of its own, but if it is running leaves it that long to end by itself. */
    public void stopEarly(ScheduledTask task, long graceNanos) {
        if (task.state instanceof TaskState.Assigned assigned) {
            task.state = new TaskState.Cancelling(assigned);
            assigned.runners().forEach(worker -> worker.send(new Frame.StopEarly(task.id, graceNanos)));
        } else {
            cancel(task);
        }
    }

    /** Cancels every task of a queue. */
    public void cancel(ReadyQueue queue) {
        cancel(queue.drain());
        cancel(outsideQueues().filter(task -> task.queue.equals(queue)).toList());
    }

    /** Cancels the tasks of that name, or for null all, and returns how many there were. */
    public int cancelAll(@Nullable String name) {
        Predicate<ScheduledTask> named = task -> name == null || name.equals(task.definition.name());
        List<ScheduledTask> tasks =
                new ArrayList<>(outsideQueues().filter(named).toList());
        for (ReadyQueue queue : dispatcher.queues) {
            List<ScheduledTask> records = queue.records();
            // Only a scatter's tasks share records, and they all have one name.
            tasks.addAll(
                    records.stream().allMatch(named)
                            ? queue.drain()
                            : records.stream().filter(named).toList());
        }
        return cancel(tasks);
    }

    /** Cancels the task with that id, and tells whether a worker held it. */
    public boolean cancelHeld(long id) {
        return cancel(outsideQueues().filter(task -> task.id == id).toList()) > 0;
    }

    private Stream<Worker> workers() {
        return dispatcher.jobs.stream().flatMap(job -> job.workers.stream());
    }

    private Stream<ScheduledTask> outsideQueues() {
        return Stream.concat(quarantines.waiting().stream(), workers().flatMap(worker -> worker.singles().stream()))
                .distinct();
    }

    /** Tells each worker once, and returns how many tasks had not been cancelled before. */
    private int cancel(List<ScheduledTask> tasks) {
        if (tasks.isEmpty()) {
            return 0;
        }
        int cancelled = 0;
        Map<Worker, LongStream.Builder> held = new LinkedHashMap<>();
        for (ScheduledTask task : tasks) {
            if (task.state instanceof TaskState.Queued) {
                cancelled++;
                finish(task, aborted(task, AbortReasons.cancelled(task)), true);
            } else if (task.state instanceof TaskState.Held && !(task.state instanceof TaskState.Cancelling)) {
                cancelled++;
                task.state = new TaskState.Cancelling(task.assigned());
                for (Worker worker : task.assigned().runners()) {
                    held.computeIfAbsent(worker, first -> LongStream.builder()).add(task.id);
                }
            }
        }
        held.forEach((worker, ids) -> worker.send(new Frame.Cancel(ids.build().toArray())));
        return cancelled;
    }

    /** Fails every task and removes every job, whose further frames must not be passed on. */
    public void failAll(MpiException error) {
        List<ScheduledTask> all = new ArrayList<>();
        List.copyOf(dispatcher.jobs).forEach(job -> all.addAll(remove(job)));
        all.addAll(quarantines.waiting());
        dispatcher.queues.forEach(queue -> all.addAll(queue.drain()));
        all.forEach(task -> finish(task, aborted(task, error), task.state instanceof TaskState.Cancelling));
    }

    private Worker worker(WorkerId id) {
        JobWorkers job = jobsByNumber.get(id.job());
        if (job == null) {
            throw new IllegalStateException("a frame from " + id + ", which has not joined");
        }
        return job.worker(id.rank());
    }

    /** Returns the tasks that the job held, each once. */
    private List<ScheduledTask> remove(JobWorkers job) {
        dispatcher.remove(job);
        jobsByNumber.remove(job.number);
        job.leave();
        if (job.quarantine != null) {
            lift(job.quarantine);
        }
        Set<ScheduledTask> held = new LinkedHashSet<>();
        job.workers.forEach(worker -> held.addAll(worker.remove(task -> true)));
        held.stream().filter(ScheduledTask::isGroup).forEach(task -> task.queue.runningGroups--);
        events.jobLeft(job.number);
        return new ArrayList<>(held);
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
        } else if (task.inputPerRank != null && !task.definition.replay() && !isUntouched(task, end)) {
            finish(task, aborted(task, AbortReasons.notReplayed(task, end)), false);
        } else if (culprit) {
            finish(task, aborted(task, AbortReasons.killedItsRank(task, end)), false);
        } else {
            requeue(task);
        }
    }

    /** Whether the job was taken from under work on all ranks before any member had answered. */
    private static boolean isUntouched(ScheduledTask task, JobEnd end) {
        GroupAttempt group = task.assigned().group();
        return end instanceof JobEnd.Revoked && group != null && !group.hasAnswers();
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
                unloaded(member, true, now);
            }
            task.queue.runningGroups--;
            endAttempt(task, group.verdict());
        }
    }

    private void unloaded(Worker worker, boolean ran, long now) {
        worker.job.unloaded(worker, ran, now);
        dispatcher.noteRoom(worker.job);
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
        task.state = new TaskState.Queued(task.worker());
        if (task.quarantine != null) {
            task.quarantine.waiting.add(task);
        } else {
            task.queue.putBack(task);
            dispatcher.activate(task.queue);
        }
    }

    private void finish(ScheduledTask task, Completion completion, boolean cancelled) {
        if (task.quarantine != null) {
            quarantines.discharge(task, task.quarantine);
        }
        deadlines.remove(task);
        task.state = TaskState.FINISHED;
        // After a lost attempt, the input may still be on its way to that job.
        if (completion.succeeded() && task.attempt == 1) {
            task.releaseInput();
        }
        events.finished(task, completion, cancelled && !task.overdue);
        task.owner.finished(task, completion);
    }

    private static Completion completion(ScheduledTask task, long index, Worker worker, Result result) {
        return switch (result.status()) {
            case RETURNED, THREW, RELEASED ->
                new Completion.Answer(index, worker.rank, worker.host(), task.attempt, result);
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
