package io.github.camelmpi.component.inflight;

import io.github.camelmpi.support.concurrent.Daemons;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Continues routing, off the world's threads and without ever blocking them.
 *
 * <p>While steps are quick one thread takes them all, so a burst of results costs one wake-up. A second thread watches,
 * and joins in when no step has been taken for a millisecond, up to {@code threads} of them. A step may also wait for
 * MPI work of its own, and a full pool of those would wait for ever. So work that was submitted from here resumes
 * first, and on extra threads if it must.
 */
final class Resumer {

    private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(1);
    private static final long FULL_POOL_PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
    private static final int QUIET_LOOKS = 100;
    private static final ThreadLocal<Boolean> RESUMING = ThreadLocal.withInitial(() -> false);

    private final Executor pool;
    private final int threads;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition arrived = lock.newCondition();
    private final Deque<Runnable> ordinary = new ArrayDeque<>();
    private final Deque<Runnable> nested = new ArrayDeque<>();
    private boolean pending;
    private long taken;
    private int workers;
    private boolean someoneIsFree;
    private boolean watched;
    private boolean closed;

    /** The pool must start a thread whenever it has none free. */
    Resumer(Executor pool, int threads) {
        this.pool = pool;
        this.threads = threads;
    }

    /** Whether the current thread continues routing, for this component or another. */
    static boolean isResuming() {
        return RESUMING.get();
    }

    /**
     * Runs a step, which must not throw, on the pool.
     *
     * @param isNested whether its work was submitted by a thread that {@link #isResuming}
     */
    void resume(Runnable step, boolean isNested) {
        lock.lock();
        try {
            (isNested ? nested : ordinary).add(step);
            pending = true;
            if (someoneIsFree) {
                arrived.signal();
            } else if (workers == 0) {
                addWorker();
            }
            if (!watched) {
                watched = true;
                start(this::watch);
            }
        } finally {
            lock.unlock();
        }
    }

    /** Ends each thread as soon as it has nothing to do. Steps that come later still run. */
    void close() {
        lock.lock();
        try {
            closed = true;
            arrived.signalAll();
        } finally {
            lock.unlock();
        }
    }

    private void addWorker() {
        boolean extra = workers >= threads;
        start(() -> work(extra));
        workers++;
    }

    private void start(Runnable loop) {
        try {
            pool.execute(loop);
        } catch (RejectedExecutionException stopped) {
            // The component has stopped, and every waiting exchange must complete all the same.
            Daemons.start("MpiResume-stopped", loop);
        }
    }

    private void work(boolean extra) {
        RESUMING.set(true);
        try {
            for (Runnable step = next(extra); step != null; step = next(extra)) {
                step.run();
                // An interrupt that one exchange left behind is not meant for the next.
                Thread.interrupted();
            }
        } finally {
            RESUMING.remove();
        }
    }

    /** The next step, or null once this thread has left the workers. */
    private @Nullable Runnable next(boolean extra) {
        lock.lock();
        try {
            Runnable step = take(extra);
            if (step == null && !extra && !someoneIsFree) {
                awaitStep();
                step = take(false);
            }
            if (step == null) {
                workers--;
            }
            return step;
        } finally {
            lock.unlock();
        }
    }

    private @Nullable Runnable take(boolean extra) {
        // The newest nested step is the likeliest to be the one that a blocked worker waits for.
        Runnable step = extra ? nested.pollLast() : nested.poll();
        if (step == null && !extra) {
            step = ordinary.poll();
        }
        if (step != null) {
            taken++;
            pending = !nested.isEmpty() || !ordinary.isEmpty();
        }
        return step;
    }

    private void awaitStep() {
        someoneIsFree = true;
        try {
            long left = QUIET_LOOKS * PATIENCE_NANOS;
            while (!pending && !closed && left > 0) {
                left = arrived.awaitNanos(left);
            }
        } catch (InterruptedException e) {
            // The pool is stopping; the queue decides whether this thread does.
        } finally {
            someoneIsFree = false;
        }
    }

    private void watch() {
        Condition never = lock.newCondition();
        lock.lock();
        try {
            int quiet = 0;
            while (pending || (!closed && quiet < QUIET_LOOKS)) {
                long before = taken;
                boolean waiting = pending;
                pause(never, workers < threads ? PATIENCE_NANOS : FULL_POOL_PATIENCE_NANOS);
                boolean stalled = waiting && taken == before && !someoneIsFree;
                if (stalled && (workers < threads || !nested.isEmpty())) {
                    addWorker();
                }
                quiet = taken == before ? quiet + 1 : 0;
            }
        } finally {
            watched = false;
            lock.unlock();
        }
    }

    private static void pause(Condition never, long nanos) {
        try {
            long left = nanos;
            while (left > 0) {
                left = never.awaitNanos(left);
            }
        } catch (InterruptedException e) {
            // The pool is stopping; the watch ends when the queue is empty.
        }
    }
}
