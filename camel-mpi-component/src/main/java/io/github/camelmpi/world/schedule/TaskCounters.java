package io.github.camelmpi.world.schedule;

/** Counts a world's tasks from its events. */
public final class TaskCounters implements WorldListener {

    private long unfinished;
    private long runningTasks;
    private int busyWorkers;
    private long completed;
    private long failed;

    public long unfinished() {
        return unfinished;
    }

    /** Tasks that have not started: on the host, or behind another on a worker. */
    public long queued() {
        return unfinished - runningTasks;
    }

    public int busyWorkers() {
        return busyWorkers;
    }

    public long completed() {
        return completed;
    }

    /** Cancelled tasks do not count. */
    public long failed() {
        return failed;
    }

    @Override
    public void queued(ScheduledTask task) {
        unfinished += task.count;
    }

    @Override
    public void started(ScheduledTask task, Worker worker) {
        busyWorkers++;
        runningTasks += worker.equals(task.assigned().worker()) ? 1 : 0;
    }

    @Override
    public void stopped(ScheduledTask task, Worker worker) {
        busyWorkers--;
        runningTasks -= worker.equals(task.assigned().worker()) ? 1 : 0;
    }

    @Override
    public void finished(ScheduledTask task, Completion completion, boolean cancelled) {
        unfinished -= completion.count();
        if (completion.succeeded()) {
            completed += completion.count();
        } else if (!cancelled) {
            failed++;
        }
    }
}
