package io.github.camelmpi.world.host;

import io.github.camelmpi.wire.Slice;
import io.github.camelmpi.world.Outcome;
import io.github.camelmpi.world.schedule.Receiver;
import io.github.camelmpi.world.schedule.Ticket;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The future of one submitted task. */
final class Submission extends CompletableFuture<Outcome> implements Receiver {

    private final HostedWorld world;
    private final Executor completer;
    /** Dropped when settled, so that a future that is kept does not keep the input. */
    private volatile @Nullable Ticket ticket;

    private Submission(HostedWorld world, Executor completer) {
        this.world = world;
        this.completer = completer;
    }

    static Submission start(HostedWorld world, Desk.Route route, Slice input, Executor completer) {
        Submission submission = new Submission(world, completer);
        Ticket ticket = Ticket.anywhere(route.order(), route.lane(), 0, submission, input);
        submission.ticket = ticket;
        world.admit(ticket, ticket.bytes(), submission);
        return submission;
    }

    @Override
    public void settled(Ticket settled, Outcome outcome, int resultBytes) {
        ticket = null;
        world.release(settled.bytes());
        HostedWorld.deliver(completer, () -> complete(outcome));
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        Ticket unfinished = ticket;
        boolean cancelled = super.cancel(mayInterruptIfRunning);
        if (unfinished != null) {
            world.cancel(unfinished);
        }
        return cancelled;
    }
}
