package io.github.camelmpi.world.schedule;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the task that kills ranks, and convicts only a sole suspect.
 *
 * <p>When a rank is named, its tickets are the suspects. They then run each alone on a rank, all in parallel, so the
 * next death names one. When no rank is named, every ticket that was out is a suspect; once a ticket has seen two such
 * deaths it joins a bisection, in which only suspects run, half as many at once after each death.
 */
final class Suspicion {

    /**
     * @param convicted the ticket that has used up its retries
     * @param tasksToBlame whether the death brought a conviction nearer, and so is not the world's own fault
     */
    record Finding(@Nullable Ticket convicted, boolean tasksToBlame) {}

    private final Set<Ticket> bisected = new HashSet<>();
    private int mostAtOnce;
    private int running;

    /** Weighs a death, given the tickets that it may be due to. */
    Finding weigh(Death death, Collection<Ticket> suspects) {
        running = 0;
        if (death instanceof Death.Recycled) {
            return new Finding(null, true);
        }
        boolean named = death instanceof Death.OfRank;
        suspects.forEach(ticket -> ticket.deaths++);
        List<Ticket> likely =
                suspects.stream().filter(ticket -> named || ticket.deaths >= 2).toList();
        likely.forEach(ticket -> ticket.alone = true);
        if (suspects.size() == 1
                && likely.size() == 1
                && likely.get(0).deaths > likely.get(0).order.retries()) {
            bisected.clear();
            return new Finding(likely.get(0), true);
        }
        if (!named && !likely.isEmpty()) {
            bisected.addAll(likely);
            mostAtOnce = Math.max(1, likely.size() / 2);
        }
        return new Finding(null, !likely.isEmpty());
    }

    boolean isBisected(Ticket ticket) {
        return !bisected.isEmpty() && bisected.contains(ticket);
    }

    boolean allowsStartOf(Ticket ticket) {
        return bisected.isEmpty() || (running < mostAtOnce && bisected.contains(ticket));
    }

    void started(Ticket ticket) {
        if (isBisected(ticket)) {
            running++;
        }
    }

    /** The ticket is back in its lane. */
    void paused(Ticket ticket) {
        if (isBisected(ticket) && ticket.state == Ticket.State.SENT) {
            running = Math.max(0, running - 1);
        }
    }

    /** The ticket is about to be settled. */
    void cleared(Ticket ticket) {
        if (isBisected(ticket)) {
            paused(ticket);
            bisected.remove(ticket);
        }
    }
}
