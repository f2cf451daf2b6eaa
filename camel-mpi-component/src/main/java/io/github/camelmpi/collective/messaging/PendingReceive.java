package io.github.camelmpi.collective.messaging;

import java.time.Duration;
import java.util.List;

/**
 * A wait for one message. Ranks are numbers in the world.
 *
 * @param source whose message
 * @param topic which of its messages
 * @param call what this rank is doing, in words for an error
 * @param needed the ranks without which the call cannot end
 * @param round how many rounds on the topic this rank has completed
 * @param timeout how long to wait; zero for as long as it takes
 * @param committed whether the others count on this rank to go on, so that only the source's exit ends the wait
 */
public record PendingReceive(
        int source, String topic, String call, List<Integer> needed, long round, Duration timeout, boolean committed) {

    /** A wait that is not part of a group's round. */
    static PendingReceive pointToPoint(int source, String topic, String call, Duration timeout) {
        return new PendingReceive(source, topic, call, List.of(source), 0, timeout, false);
    }
}
