package io.github.camelmpi.world.supervise;

import io.github.camelmpi.support.concurrent.IdleStrategy;
import io.github.camelmpi.support.concurrent.SelectorParker;
import io.github.camelmpi.wire.link.LinkSelector;
import io.github.camelmpi.world.schedule.ScheduledTask;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Selector;
import java.util.ArrayList;
import java.util.List;

/**
 * The one thread that owns a world's state, and the inbox through which other threads reach it. Nothing that it runs
 * may block.
 */
public final class WorldLoop {

    /** Those whose link has something to read or to send in the present cycle. */
    final List<JobSession> readySessions = new ArrayList<>();

    private final SelectorParker parker;
    private final LinkSelector links;
    private final IdleStrategy idle = IdleStrategy.eventLoop();
    private final List<Runnable> afterCycle = new ArrayList<>();

    private List<ScheduledTask> tasks = new ArrayList<>();
    private List<Runnable> commands = new ArrayList<>();
    private boolean ended;
    private volatile boolean hasInput;

    public WorldLoop() {
        try {
            parker = new SelectorParker();
            links = new LinkSelector(parker.selector());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Hands over a task; false if the loop has ended. Any thread. */
    public boolean add(ScheduledTask task) {
        boolean first;
        synchronized (this) {
            if (ended) {
                return false;
            }
            tasks.add(task);
            first = markInput();
        }
        if (first) {
            parker.unpark();
        }
        return true;
    }

    /** Runs a command on the loop, after the tasks handed over so far; false if the loop has ended. Any thread. */
    public boolean execute(Runnable command) {
        synchronized (this) {
            if (ended) {
                return false;
            }
            commands.add(command);
            markInput();
        }
        parker.unpark();
        return true;
    }

    /** Runs once the present cycle is over, so that one wake-up can stand for many results. Loop thread. */
    public void afterCycle(Runnable action) {
        afterCycle.add(action);
    }

    LinkSelector links() {
        return links;
    }

    Selector selector() {
        return parker.selector();
    }

    /** Runs the supervisor on the calling thread until its world is closed. */
    void run(WorldSupervisor supervisor) throws IOException {
        while (!supervisor.isClosed()) {
            boolean worked = hasInput && drainInbox(supervisor);
            worked |= supervisor.cycle();
            finishCycle();
            if (worked) {
                idle.reset();
            } else if (!idle.spin()) {
                parker.park(supervisor.parkNanos());
            }
        }
    }

    /** Closes the inbox, and takes what is left in it. */
    void end(WorldSupervisor supervisor, Runnable last) throws IOException {
        synchronized (this) {
            ended = true;
        }
        try (parker) {
            drainInbox(supervisor);
            last.run();
            finishCycle();
        }
    }

    private boolean markInput() {
        if (hasInput) {
            return false;
        }
        hasInput = true;
        return true;
    }

    private boolean drainInbox(WorldSupervisor supervisor) {
        List<ScheduledTask> newTasks;
        List<Runnable> newCommands;
        synchronized (this) {
            newTasks = tasks;
            newCommands = commands;
            tasks = new ArrayList<>();
            commands = new ArrayList<>();
            hasInput = false;
        }
        newTasks.forEach(supervisor.scheduler()::add);
        newCommands.forEach(Runnable::run);
        return true;
    }

    private void finishCycle() {
        if (!afterCycle.isEmpty()) {
            afterCycle.forEach(Runnable::run);
            afterCycle.clear();
        }
    }
}
