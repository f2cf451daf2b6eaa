package io.github.camelmpi.world.supervise;

import io.github.camelmpi.support.concurrent.IdleStrategy;
import io.github.camelmpi.support.concurrent.SelectorParker;
import io.github.camelmpi.world.schedule.Ticket;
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

    private final SelectorParker parker;
    private final IdleStrategy idle = IdleStrategy.eventLoop();
    private final List<Runnable> afterCycle = new ArrayList<>();

    private List<Ticket> tickets = new ArrayList<>();
    private List<Runnable> commands = new ArrayList<>();
    private boolean ended;
    private volatile boolean hasMail;

    public WorldLoop() {
        try {
            parker = new SelectorParker();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Hands over a ticket; false if the loop has ended. Any thread. */
    public boolean add(Ticket ticket) {
        boolean first;
        synchronized (this) {
            if (ended) {
                return false;
            }
            tickets.add(ticket);
            first = markMail();
        }
        if (first) {
            parker.unpark();
        }
        return true;
    }

    /** Runs a command on the loop, after the tickets handed over so far; false if the loop has ended. Any thread. */
    public boolean execute(Runnable command) {
        synchronized (this) {
            if (ended) {
                return false;
            }
            commands.add(command);
            markMail();
        }
        parker.unpark();
        return true;
    }

    /** Runs once the present cycle is over, so that one wake-up can stand for many results. Loop thread. */
    public void afterCycle(Runnable action) {
        afterCycle.add(action);
    }

    Selector selector() {
        return parker.selector();
    }

    /** Runs the supervisor on the calling thread until its world is closed. */
    void run(Supervisor supervisor) throws IOException {
        while (!supervisor.isClosed()) {
            boolean worked = hasMail && deliverMail(supervisor);
            worked |= supervisor.cycle();
            finishCycle();
            if (worked) {
                idle.reset();
            } else if (!idle.spin()) {
                parker.park(supervisor.patienceNanos());
            }
        }
    }

    /** Refuses further mail, and delivers what is left. */
    void end(Supervisor supervisor, Runnable last) throws IOException {
        synchronized (this) {
            ended = true;
        }
        try (parker) {
            deliverMail(supervisor);
            last.run();
            finishCycle();
        }
    }

    private boolean markMail() {
        if (hasMail) {
            return false;
        }
        hasMail = true;
        return true;
    }

    private boolean deliverMail(Supervisor supervisor) {
        List<Ticket> newTickets;
        List<Runnable> newCommands;
        synchronized (this) {
            newTickets = tickets;
            newCommands = commands;
            tickets = new ArrayList<>();
            commands = new ArrayList<>();
            hasMail = false;
        }
        newTickets.forEach(supervisor.scheduler()::add);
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
