package io.github.camelmpi.world.schedule;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.api.OutcomeUnknownException;
import io.github.camelmpi.api.RankLostException;
import io.github.camelmpi.api.TaskFailedException;
import io.github.camelmpi.api.TaskTimeoutException;
import io.github.camelmpi.wire.frame.Result;
import io.github.camelmpi.wire.payload.Headers;
import io.github.camelmpi.wire.payload.Payloads;
import io.github.camelmpi.world.Outcome;
import java.math.BigDecimal;

/** Words the ways in which a ticket can end. */
final class Outcomes {

    private Outcomes() {}

    static Outcome of(Ticket ticket, long index, int rank, String host, Result result) {
        MpiException error;
        try {
            if (result.status() == Result.Status.RETURNED) {
                return new Outcome.Success(
                        index,
                        rank,
                        host,
                        ticket.attempt,
                        result.durationNanos(),
                        Payloads.decode(result.value()),
                        Headers.decode(result.headers()));
            }
            error = switch (result.status()) {
                case TIMED_OUT -> timedOut(ticket, rank, host, "");
                case CANCELLED -> cancelled(ticket);
                default -> new TaskFailedException(ticket.task(), rank, host, result.thrown());
            };
        } catch (MpiException | OutOfMemoryError e) {
            error = new MpiException("the host cannot decode the result of " + where(ticket, rank, host) + ": " + e, e);
        }
        return new Outcome.Failure(index, rank, host, ticket.attempt, result.durationNanos(), error);
    }

    static MpiException cancelled(Ticket ticket) {
        return new MpiException("task " + ticket.task() + " was cancelled");
    }

    static MpiException stuck(Ticket ticket, int rank, String host) {
        return timedOut(ticket, rank, host, " and ignored the interrupt, so the ranks were ended");
    }

    static MpiException convicted(Ticket ticket, String host, Death death) {
        return new RankLostException(where(ticket, ticket.rank, host) + " lost its rank"
                + (ticket.deaths > 1 ? " on each of " + ticket.deaths + " tries" : "") + ": " + death.reason());
    }

    static MpiException unknown(Ticket ticket, String host, Death death) {
        return new OutcomeUnknownException("outcome unknown of " + where(ticket, ticket.rank, host)
                + ", which must not run twice: " + death.reason());
    }

    static MpiException notReplayed(Ticket ticket, Death death) {
        return new RankLostException("task " + ticket.task() + " lost its ranks: " + death.reason());
    }

    private static MpiException timedOut(Ticket ticket, int rank, String host, String sequel) {
        String seconds = BigDecimal.valueOf(ticket.order.call().timeoutNanos(), 9)
                .stripTrailingZeros()
                .toPlainString();
        return new TaskTimeoutException(where(ticket, rank, host) + " timed out after " + seconds + " s" + sequel);
    }

    private static String where(Ticket ticket, int rank, String host) {
        return "task " + ticket.task() + " on rank " + rank + " (" + host + ")";
    }
}
