package io.github.camelmpi.world.schedule;

import io.github.camelmpi.wire.frame.Frame;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells two listeners. Unlike a loop over a list, it lets the JIT inline both. */
record ListenerPair(WorldListener first, WorldListener second) implements WorldListener {

    @Override
    public void queued(ScheduledTask task) {
        first.queued(task);
        second.queued(task);
    }

    @Override
    public void started(ScheduledTask task, Worker worker) {
        first.started(task, worker);
        second.started(task, worker);
    }

    @Override
    public void progressed(ScheduledTask task, Worker worker, long done, long total) {
        first.progressed(task, worker, done, total);
        second.progressed(task, worker, done, total);
    }

    @Override
    public void stopped(ScheduledTask task, Worker worker) {
        first.stopped(task, worker);
        second.stopped(task, worker);
    }

    @Override
    public void finished(ScheduledTask task, Completion completion, boolean cancelled) {
        first.finished(task, completion, cancelled);
        second.finished(task, completion, cancelled);
    }

    @Override
    public void jobLaunching(int job, boolean restart) {
        first.jobLaunching(job, restart);
        second.jobLaunching(job, restart);
    }

    @Override
    public void jobJoined(int job, int firstRank, List<Frame.Ready> ranks) {
        first.jobJoined(job, firstRank, ranks);
        second.jobJoined(job, firstRank, ranks);
    }

    @Override
    public void jobLeft(int job) {
        first.jobLeft(job);
        second.jobLeft(job);
    }

    @Override
    public void poolChanged(List<JobReport> jobs) {
        first.poolChanged(jobs);
        second.poolChanged(jobs);
    }

    @Override
    public void closed(@Nullable String problem) {
        first.closed(problem);
        second.closed(problem);
    }
}
