package io.github.camelmpi.world.flow;

import io.github.camelmpi.api.MpiException;

/** Holds submitters back while too many tasks, or too many bytes of input, are unfinished. */
public final class Credits {

    private final int mostTasks;
    private final int leastTasks;
    private final long mostBytes;
    private int tasks;
    private long bytes;
    private int waiters;

    /** Bytes alone never hold back the first {@code leastTasks}, so large inputs still fill every rank. */
    public Credits(int mostTasks, int leastTasks, long mostBytes) {
        this.mostTasks = mostTasks;
        this.leastTasks = leastTasks;
        this.mostBytes = mostBytes;
    }

    /** An urgent task has as much room again, so that a full backlog does not keep it out. */
    public synchronized void acquire(long size, boolean urgent) {
        int room = urgent ? 2 : 1;
        while (tasks >= room * mostTasks || (tasks >= room * leastTasks && bytes >= room * mostBytes)) {
            waiters++;
            try {
                wait();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new MpiException("interrupted while waiting for room among the tasks in flight", e);
            } finally {
                waiters--;
            }
        }
        tasks++;
        bytes += size;
    }

    public synchronized void release(long size) {
        tasks--;
        bytes -= size;
        if (waiters > 0) {
            notifyAll();
        }
    }
}
