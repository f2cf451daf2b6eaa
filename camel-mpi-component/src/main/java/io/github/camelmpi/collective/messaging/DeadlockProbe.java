package io.github.camelmpi.collective.messaging;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Passes from a blocked rank to the one that it waits for, and on from there while that one is blocked too. If it
 * comes back, the ranks on its way wait for each other (Chandy, Misra and Haas, 1983).
 *
 * @param ranks the ranks on its way so far
 * @param calls the call that each waits in
 * @param received how many messages the last of them has had from the next; if that one sent more, it may yet go on
 */
record DeadlockProbe(List<Integer> ranks, List<String> calls, long received) {

    static final String TOPIC = "probe";
    static final DeadlockProbe NEW = new DeadlockProbe(List.of(), List.of(), 0);

    int sender() {
        return ranks.get(ranks.size() - 1);
    }

    DeadlockProbe through(int rank, String call, long receivedFromNext) {
        return new DeadlockProbe(
                Stream.concat(ranks.stream(), Stream.of(rank)).toList(),
                Stream.concat(calls.stream(), Stream.of(call)).toList(),
                receivedFromNext);
    }

    String describeCycle() {
        return IntStream.range(0, ranks.size())
                .mapToObj(i -> "rank " + ranks.get(i) + " waits in " + calls.get(i) + " for rank "
                        + ranks.get((i + 1) % ranks.size()))
                .collect(Collectors.joining("; ", "deadlock: ", ""));
    }
}
