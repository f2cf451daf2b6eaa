package io.github.camelmpi.collective.messaging;

import io.github.camelmpi.wire.payload.Payloads;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A member's last message in a run: it will take part in nothing more.
 *
 * @param rank its number in the world
 * @param cause the first failure that it knows of; empty if its task returned
 * @param call the call that it was waiting in; empty if none
 * @param rounds how many rounds it completed in each group, by topic
 */
record ExitNotice(int rank, String cause, String call, Map<String, Long> rounds) {

    static final String TOPIC = "exit";

    @SuppressWarnings("unchecked") // as encode wrote it
    static ExitNotice decode(int rank, byte[] body) {
        List<?> fields = (List<?>) Objects.requireNonNull(Payloads.decode(body));
        return new ExitNotice(rank, (String) fields.get(0), (String) fields.get(1), (Map<String, Long>) fields.get(2));
    }

    /** By hand, since each member of each group task sends one to every other, and binding takes 1 µs more each. */
    byte[] encode() {
        return Payloads.encode(List.of(cause, call, rounds));
    }

    boolean failed() {
        return !cause.isEmpty();
    }

    /** Whether the wait must be given up: its message cannot come, or its call cannot complete. */
    boolean ends(PendingReceive wait) {
        if (rank == wait.source()) {
            return true;
        }
        if (wait.committed() || rounds.getOrDefault(wait.topic(), 0L) > wait.round()) {
            return false;
        }
        return failed() || wait.needed().contains(rank);
    }
}
