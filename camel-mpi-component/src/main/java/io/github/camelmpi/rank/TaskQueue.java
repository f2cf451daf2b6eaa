package io.github.camelmpi.rank;

import io.github.camelmpi.support.concurrent.IdleStrategy;
import io.github.camelmpi.wire.Slice;
import io.github.camelmpi.wire.frame.Assignment;
import io.github.camelmpi.wire.frame.Frame;
import io.github.camelmpi.wire.frame.Packet;
import io.github.camelmpi.wire.frame.Result;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * All that a rank's control thread and its task thread share: tasks that wait, the one that runs, and frames for the
 * host. One lock covers it, so a task is either given back or started, and an interrupt reaches only the task that it
 * was meant for.
 */
final class TaskQueue {

    /** How long results gather at least, while more tasks wait. */
    private static final long BATCH_NANOS = 1_000_000;

    private static final long PROGRESS_NANOS = 200_000_000;

    private final Thread taskThread;
    private final Runnable wakeControl;
    private final IdleStrategy idle = IdleStrategy.eventLoop();
    private final ArrayDeque<Assignment> waiting = new ArrayDeque<>();
    private List<Frame> outbox = new ArrayList<>();
    private List<Result> results = new ArrayList<>();
    private long resultBytes;
    private long batchStart;
    private long cancelledBeforeStart = -1;

    private @Nullable Assignment running;
    private long runningSince;
    private long timerStart;
    private long timerNanos;
    private Result.@Nullable Status interruption;
    private long interruptedAt;
    private boolean reportedStuck;
    private Frame.@Nullable Progress progress;
    private long progressSentAt;

    /** Once the running task has been asked to stop: when it is interrupted. */
    private @Nullable Long stopBy;

    private @Nullable Runnable whenAskedToStop;

    private volatile boolean hasWaiting;
    private volatile boolean urgent;
    private volatile boolean busy;
    private volatile boolean stopping;

    TaskQueue(Thread taskThread, Runnable wakeControl) {
        this.taskThread = taskThread;
        this.wakeControl = wakeControl;
    }

    /** Control thread. */
    void add(List<Assignment> assignments) {
        synchronized (this) {
            waiting.addAll(assignments);
            hasWaiting = true;
        }
        LockSupport.unpark(taskThread);
    }

    /** Control thread: gives back the waiting tasks that match. Group work stays, as other members count on it. */
    synchronized void giveBack(LongPredicate ids) {
        Predicate<Assignment> leaves = assignment ->
                ids.test(assignment.id()) && assignment.descriptor().members().isEmpty();
        outbox.add(new Frame.Returned(
                waiting.stream().filter(leaves).mapToLong(Assignment::id).toArray()));
        waiting.removeIf(leaves);
        urgent = true;
    }

    /** Control thread: gives back or interrupts the tasks that match. */
    synchronized void cancel(LongPredicate ids) {
        giveBack(ids);
        waiting.stream().mapToLong(Assignment::id).filter(ids).forEach(id -> cancelledBeforeStart = id);
        if (running != null && ids.test(running.id())) {
            interrupt(Result.Status.CANCELLED, System.nanoTime());
        }
    }

    /** Control thread: asks the task to stop, if it still runs. */
    synchronized void stopEarly(long id, long graceNanos) {
        if (running != null && running.id() == id && stopBy == null) {
            stopBy = System.nanoTime() + graceNanos;
            if (whenAskedToStop != null) {
                whenAskedToStop.run();
            }
        }
    }

    /** Control thread: cancels everything, and lets the task thread end. */
    void stop() {
        cancel(id -> true);
        stopping = true;
        LockSupport.unpark(taskThread);
    }

    /** Control thread: enforces the running task's timeout, and passes on its progress. */
    synchronized void watch(long now, long interruptTimeoutNanos) {
        if (running == null) {
            return;
        }
        if (timerNanos > 0 && now - timerStart >= timerNanos) {
            interrupt(Result.Status.TIMED_OUT, now);
        }
        if (stopBy != null && now - stopBy >= 0) {
            interrupt(Result.Status.CANCELLED, now);
        }
        if (interruption != null && !reportedStuck && now - interruptedAt >= interruptTimeoutNanos) {
            reportedStuck = true;
            closeBatch();
            outbox.add(new Frame.Stuck(running.id()));
        }
        if (progress != null && now - progressSentAt >= PROGRESS_NANOS) {
            progressSentAt = now;
            sendProgress();
        }
    }

    /** Control thread: whether frames wait that should not wait for the next round of {@link #watch}. */
    boolean isUrgent() {
        return urgent;
    }

    /** Control thread: whether a task is running. */
    boolean isBusy() {
        return busy;
    }

    /** Control thread: takes the frames for the host. */
    synchronized List<Frame> takeOutbox() {
        urgent = false;
        closeBatch();
        if (outbox.isEmpty()) {
            return List.of();
        }
        List<Frame> frames = outbox;
        outbox = new ArrayList<>();
        return frames;
    }

    /** Any thread: queues a frame for the host, behind the results so far. */
    void post(Frame frame) {
        synchronized (this) {
            enqueue(frame);
        }
        wakeControl.run();
    }

    /** Task thread: waits for a task and marks it running; null when the rank is to stop. */
    @Nullable
    Assignment await() {
        while (!stopping) {
            if (hasWaiting) {
                synchronized (this) {
                    batchStart = System.nanoTime();
                    if (startNext(batchStart) != null) {
                        busy = true;
                        idle.reset();
                        return running;
                    }
                }
            } else if (!idle.spin()) {
                // Something that a task left behind may interrupt this thread, which would turn the park into a spin.
                Thread.interrupted();
                LockSupport.park();
            }
        }
        return null;
    }

    /** Task thread: records how the running task ended, and starts the next if one waits. */
    @Nullable
    Assignment finish(long id, Result.Status status, Slice value, Slice headers) {
        long now = System.nanoTime();
        Assignment next;
        boolean wake;
        synchronized (this) {
            Thread.interrupted();
            sendProgress();
            results.add(
                    interruption == null
                            ? new Result(id, status, now - runningSince, value, headers)
                            : new Result(id, interruption, now - runningSince, Slice.EMPTY, Slice.EMPTY));
            resultBytes += (long) value.length() + headers.length();
            if (resultBytes > Packet.BATCH_BYTES) {
                closeBatch();
            }
            next = startNext(now);
            // With plenty of work left, the results can wait for the control thread's next round.
            wake = next == null || (results.size() >= waiting.size() && now - batchStart >= BATCH_NANOS);
            if (wake) {
                batchStart = now;
                busy = next != null;
                urgent = true;
            }
        }
        if (wake) {
            wakeControl.run();
        }
        return next;
    }

    /** Task thread: gives the running task this long from now; 0 for no limit. */
    synchronized void restartTimer(long nanos) {
        timerStart = System.nanoTime();
        timerNanos = nanos;
    }

    /** Any thread of the running task. A thread that an earlier task left behind is ignored. */
    synchronized void progress(Assignment from, long done, long total) {
        if (isRunning(from)) {
            progress = new Frame.Progress(from.id(), done, total);
        }
    }

    /** As {@link #progress}, but every report travels. */
    void report(Assignment from, long step, double loss) {
        synchronized (this) {
            if (isRunning(from)) {
                enqueue(new Frame.Report(from.id(), step, loss));
            }
        }
        wakeControl.run();
    }

    synchronized boolean isAskedToStop(Assignment task) {
        return isRunning(task) && stopBy != null;
    }

    /** Task thread: sets what passes a request to stop on to the running task's program. It must not block. */
    synchronized void whenAskedToStop(Runnable action) {
        whenAskedToStop = action;
        if (stopBy != null) {
            action.run();
        }
    }

    private boolean isRunning(Assignment task) {
        return running != null && running.runId() == task.runId();
    }

    private void enqueue(Frame frame) {
        closeBatch();
        outbox.add(frame);
        urgent = true;
    }

    private @Nullable Assignment startNext(long now) {
        Assignment next = waiting.poll();
        running = next;
        interruption = null;
        reportedStuck = false;
        stopBy = null;
        whenAskedToStop = null;
        if (next == null) {
            hasWaiting = false;
        } else {
            runningSince = now;
            timerStart = now;
            timerNanos = next.descriptor().timeoutNanos();
            if (next.id() == cancelledBeforeStart) {
                cancelledBeforeStart = -1;
                interrupt(Result.Status.CANCELLED, now);
            }
        }
        return next;
    }

    private void interrupt(Result.Status why, long now) {
        if (interruption == null) {
            interruption = why;
            interruptedAt = now;
            taskThread.interrupt();
        }
    }

    private void sendProgress() {
        if (progress != null) {
            outbox.add(progress);
            progress = null;
        }
    }

    private void closeBatch() {
        if (!results.isEmpty()) {
            outbox.add(new Frame.Results(results));
            results = new ArrayList<>();
            resultBytes = 0;
        }
    }
}
