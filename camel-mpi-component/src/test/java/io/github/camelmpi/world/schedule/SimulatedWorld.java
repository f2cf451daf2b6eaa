package io.github.camelmpi.world.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.wire.Slice;
import io.github.camelmpi.wire.frame.Assignment;
import io.github.camelmpi.wire.frame.Frame;
import io.github.camelmpi.wire.frame.InputBatch;
import io.github.camelmpi.wire.frame.RankHardware;
import io.github.camelmpi.wire.frame.RankRange;
import io.github.camelmpi.wire.frame.TaskDescriptor;
import io.github.camelmpi.wire.payload.Payloads;
import io.github.camelmpi.world.TaskSpec;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A scheduler and simulated jobs on a clock of milliseconds. A task's input is its number, which it returns. */
final class SimulatedWorld implements WorldListener {

    /** Those of each machine. */
    static final List<String> DEVICES = List.of("0", "1");

    final TaskCounters counters = new TaskCounters();
    final Scheduler scheduler = new Scheduler(counters.andThen(this));
    final ReadyQueue queue;
    final List<SimulatedJob> jobs = new ArrayList<>();
    final List<Long> micros = new ArrayList<>();
    final Map<Integer, Completion> completions = new HashMap<>();
    final Map<Integer, Long> finishedAt = new HashMap<>();
    final Map<Integer, List<WorkerId>> starts = new HashMap<>();
    final Set<ReadyQueue> queues = new HashSet<>();

    /** The id of the task that each worker is running, as the events have it. */
    final Map<WorkerId, Long> running = new HashMap<>();

    final Set<Integer> deadly = new HashSet<>();
    /** Ranks on which every task kills its job. */
    final Set<Integer> faultyRanks = new HashSet<>();

    final Set<Integer> timingOut = new HashSet<>();
    final List<Blame> blames = new ArrayList<>();

    /** What a task returns, given its input. */
    UnaryOperator<Slice> answer = input -> input;

    /** Runs after each call to the scheduler within a step. */
    Runnable check = () -> {};

    /** The tasks that a lost job held, for each loss. */
    final List<Set<Integer>> interrupted = new ArrayList<>();

    boolean launcherNamesRanks = true;
    int taskFrames;
    long millis;

    private final Map<Integer, Long> ids = new HashMap<>();
    private final Map<String, DurationEstimate> durations = new HashMap<>();
    private int launches;

    SimulatedWorld(int size) {
        this(size, 1);
    }

    /** So many jobs of that size, each on a machine of its own. */
    SimulatedWorld(int size, int jobs) {
        queue = new ReadyQueue(IntStream.range(0, size * jobs).boxed().toList());
        IntStream.range(0, jobs).forEach(job -> join(new RankRange(job * size, size)));
    }

    static int taskOf(Slice input) {
        return (Integer) Payloads.decode(input);
    }

    long now() {
        return millis * 1_000_000;
    }

    /** A job with the numbers of another is its successor. */
    SimulatedJob join(RankRange ranks) {
        jobs.stream()
                .filter(job -> job.quarantine == null && job.ranks.overlaps(ranks))
                .forEach(job -> job.draining = true);
        return join(ranks, null, "node" + ranks.first());
    }

    private SimulatedJob join(RankRange ranks, Quarantine quarantine, String host) {
        SimulatedJob job = new SimulatedJob(this, ++launches, ranks, quarantine);
        jobs.add(job);
        List<Frame.Ready> ready = IntStream.range(ranks.first(), ranks.end())
                .mapToObj(rank -> new Frame.Ready(
                        ranks.size(), host, 1, 0, null, List.of(), new RankHardware(host, "", rank, DEVICES)))
                .toList();
        job.workers = scheduler.addJob(job.number, ranks.first(), ready, quarantine, job);
        return job;
    }

    void drain(SimulatedJob job) {
        job.draining = true;
        job.workers.drain();
    }

    void lose(SimulatedJob job, JobEnd end) {
        job.ended = true;
        jobs.remove(job);
        Blame blame = scheduler.removeJob(job.number, end);
        if (!(end instanceof JobEnd.Deliberate)) {
            blames.add(blame);
            interrupted.add(job.queues.stream()
                    .flatMap(ArrayDeque::stream)
                    .map(held -> taskOf(held.input()))
                    .collect(Collectors.toSet()));
        }
    }

    void restart(SimulatedJob job, JobEnd end) {
        lose(job, end);
        if (job.quarantine == null && !job.draining) {
            join(job.ranks);
        }
    }

    /** Gives each quarantine a job, and ends those jobs that are done, as the pool does. */
    private void superviseQuarantines() {
        for (SimulatedJob job : List.copyOf(jobs)) {
            if (job.quarantine != null && (job.quarantine.isOver() || (job.draining && !job.workers.isBusy()))) {
                lose(job, new JobEnd.Deliberate("it is done"));
            }
        }
        for (Quarantine quarantine : scheduler.quarantines()) {
            if (quarantine.job == null) {
                String host = jobs.stream()
                        .filter(job -> job.ranks.contains(quarantine.ranks()))
                        .map(job -> job.workers.workers.get(0).host())
                        .findFirst()
                        .orElse("");
                join(quarantine.ranks(), quarantine, host);
            }
        }
    }

    /** A further queue for all ranks. */
    ReadyQueue newQueue() {
        return new ReadyQueue(queue.members());
    }

    ScheduledTask add(long durationMicros) {
        return add(TaskSpec.of("task"), queue, durationMicros);
    }

    ScheduledTask add(TaskSpec spec, ReadyQueue to, long durationMicros) {
        int task = micros.size();
        return submit(ScheduledTask.onAnyRank(define(spec), to, owner(0), task, input(task)), durationMicros);
    }

    /** Tasks that share a record. */
    ScheduledTask addBatch(TaskSpec spec, ReadyQueue to, long... durationsMicros) {
        InputBatch inputs = new InputBatch(0, 0);
        IntStream.range(0, durationsMicros.length).forEach(offset -> inputs.add(input(micros.size() + offset)));
        return submit(ScheduledTask.batch(define(spec), to, owner(0), micros.size(), inputs), durationsMicros);
    }

    ScheduledTask addOnAllRanks(TaskSpec spec, ReadyQueue to, long durationMicros) {
        return addOnAllRanks(spec, to, to.members().size(), durationMicros);
    }

    ScheduledTask addOnAllRanks(TaskSpec spec, ReadyQueue to, int ranks, long durationMicros) {
        int task = micros.size();
        List<Slice> inputs = Collections.nCopies(ranks, input(task));
        return submit(ScheduledTask.onAllRanks(define(spec), to, owner(task), inputs), durationMicros);
    }

    void runToTheEnd() {
        for (long limit = millis + 1_000_000; counters.unfinished() > 0; step()) {
            if (millis > limit) {
                throw new AssertionError(counters.unfinished() + " tasks never end");
            }
        }
    }

    void run(int milliseconds) {
        IntStream.range(0, milliseconds).forEach(millisecond -> step());
    }

    void step() {
        superviseQuarantines();
        scheduler.dispatch(now());
        check.run();
        jobs.forEach(SimulatedJob::deliverReplies);
        millis++;
        for (SimulatedJob job : List.copyOf(jobs)) {
            for (int rank = 0; rank < job.queues.size() && !job.ended; rank++) {
                if (!job.work(rank)) {
                    restart(
                            job,
                            launcherNamesRanks
                                    ? new JobEnd.RankDied(job.ranks.first() + rank, "it died")
                                    : new JobEnd.Unexplained("they died"));
                }
            }
        }
        check.run();
    }

    void sent(Assignment assignment) {
        int task = taskOf(assignment.input());
        if (ids.computeIfAbsent(task, first -> assignment.id()) != assignment.id() || completions.containsKey(task)) {
            throw new AssertionError("task " + task + " was sent under a second id, or after it had finished");
        }
    }

    @Override
    public void started(ScheduledTask task, Worker worker) {
        assertThat(running.put(worker.id(), task.id))
                .as("a second start on one worker")
                .isNull();
    }

    @Override
    public void stopped(ScheduledTask task, Worker worker) {
        assertThat(running.remove(worker.id())).isEqualTo(task.id);
    }

    private ScheduledTask submit(ScheduledTask task, long... durationsMicros) {
        LongStream.of(durationsMicros).forEach(micros::add);
        queues.add(task.queue);
        scheduler.add(task);
        return task;
    }

    /** Work on all ranks has the index 0, so its number is the offset. */
    private TaskOwner owner(int offset) {
        return (record, completion) -> {
            for (int place = 0; place < completion.count(); place++) {
                int task = offset + (int) record.index + place;
                assertThat(completions.put(
                                task, completion instanceof Completion.Successes run ? run.answer(place) : completion))
                        .as("a second completion")
                        .isNull();
                finishedAt.put(task, millis);
            }
        };
    }

    private TaskDefinition define(TaskSpec spec) {
        return new TaskDefinition(
                spec.name(),
                new TaskDescriptor(spec.name(), spec.name(), 0, Slice.EMPTY, Map.of(), null, List.of(), null),
                spec.ranksPerTask(),
                spec.retries().orElse(2),
                spec.failureRetries(),
                spec.atMostOnce(),
                spec.replay(),
                spec.timeRequest().map(Duration::toNanos).orElse(0L),
                spec.cpusPerTask().isEmpty()
                        ? TaskResources.NONE
                        : new TaskResources(
                                spec.cpusPerTask().getAsInt(),
                                (int) (1000 * spec.gpusPerTask().orElse(-0.001)),
                                spec.mpiRanks().orElse(0),
                                false),
                spec.priority(),
                spec.deadline().map(Duration::toNanos).orElse(0L),
                durations.computeIfAbsent(spec.name(), name -> new DurationEstimate()),
                null);
    }

    private static Slice input(int task) {
        return Slice.of(Payloads.encode(task));
    }
}
