package io.github.camelmpi.world;

import io.github.camelmpi.wire.frame.Frame;
import io.github.camelmpi.world.WorldStatus.State;
import io.github.camelmpi.world.schedule.JobReport;
import io.github.camelmpi.world.schedule.TaskCounters;
import io.github.camelmpi.world.schedule.WorldListener;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Keeps a world's status from its events. */
final class StatusTracker implements WorldListener {

    /** The job that is best off gives the world its state. */
    private static final List<JobStatus.State> PRECEDENCE = List.of(
            JobStatus.State.RUNNING,
            JobStatus.State.DRAINING,
            JobStatus.State.RELAUNCHING,
            JobStatus.State.LAUNCHING,
            JobStatus.State.QUEUED,
            JobStatus.State.IDLE,
            JobStatus.State.FAILED);

    private final TaskCounters counters;

    /** The ranks of each job that has joined, in the order of joining. */
    private final Map<Integer, List<WorldStatus.Rank>> joined = new LinkedHashMap<>();

    private volatile List<JobStatus> jobs = List.of();
    private volatile State state = State.IDLE;
    /** Kept until a job joins or leaves, since meters ask for the status all the time. */
    private @Nullable List<WorldStatus.Rank> ranks;

    private int restarts;
    private @Nullable String problem;

    StatusTracker(TaskCounters counters) {
        this.counters = counters;
    }

    WorldStatus status() {
        return new WorldStatus(
                state,
                state == State.RUNNING ? ranks() : List.of(),
                counters.queued(),
                counters.busyWorkers(),
                counters.completed(),
                counters.failed(),
                restarts,
                problem);
    }

    private List<WorldStatus.Rank> ranks() {
        if (ranks == null) {
            // A successor or a quarantine stands in for the ranks with its numbers.
            Map<Integer, WorldStatus.Rank> byNumber = new TreeMap<>();
            joined.values().forEach(job -> job.forEach(rank -> byNumber.put(rank.rank(), rank)));
            ranks = List.copyOf(byNumber.values());
        }
        return ranks;
    }

    /** Any thread. */
    List<JobStatus> jobs() {
        return jobs;
    }

    /** Any thread. */
    boolean hasNoRanks() {
        State now = state;
        return now != State.RUNNING && now != State.CLOSED;
    }

    @Override
    public void jobLaunching(int job, boolean restart) {
        restarts += restart ? 1 : 0;
    }

    @Override
    public void jobJoined(int job, int firstRank, List<Frame.Ready> ready) {
        ranks = null;
        joined.put(
                job,
                IntStream.range(0, ready.size())
                        .mapToObj(place -> describe(firstRank + place, ready.get(place)))
                        .toList());
    }

    @Override
    public void jobLeft(int job) {
        ranks = null;
        joined.remove(job);
    }

    @Override
    public void poolChanged(List<JobReport> reports) {
        jobs = reports.stream()
                .map(job -> new JobStatus(
                        job.ranks().first(),
                        job.ranks().size(),
                        JobStatus.State.valueOf(job.stage().name()),
                        job.batchId(),
                        job.reason()))
                .toList();
        JobStatus first = Collections.min(jobs, Comparator.comparing(job -> PRECEDENCE.indexOf(job.state())));
        state = switch (first.state()) {
            case RUNNING, DRAINING -> State.RUNNING;
            case RELAUNCHING -> State.RELAUNCHING;
            case LAUNCHING, QUEUED -> State.LAUNCHING;
            case IDLE -> State.IDLE;
            case FAILED -> State.BROKEN;
        };
        problem = state == State.RUNNING ? null : first.reason();
    }

    @Override
    public void closed(@Nullable String why) {
        state = State.CLOSED;
        problem = why;
        jobs = List.of();
    }

    private static WorldStatus.Rank describe(int rank, Frame.Ready who) {
        return new WorldStatus.Rank(rank, who.host(), who.pid(), who.localRank(), who.device(), who.tasks());
    }
}
