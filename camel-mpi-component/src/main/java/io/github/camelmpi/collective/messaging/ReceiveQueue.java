package io.github.camelmpi.collective.messaging;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the other members have told this rank during one piece of work. Any thread may call it. */
final class ReceiveQueue {

    private record Address(int source, String topic) {}

    private final Map<Address, Deque<byte[]>> letters = new HashMap<>();
    private final Map<Integer, Long> received = new HashMap<>();
    private final Map<Integer, ExitNotice> departures = new LinkedHashMap<>();
    private final List<DeadlockProbe> probes = new ArrayList<>();
    private boolean finished;
    private int otherMembers;

    synchronized void file(int source, String topic, byte[] body) {
        if (topic.equals(ExitNotice.TOPIC)) {
            departures.put(source, ExitNotice.decode(source, body));
        } else if (finished) {
            return;
        } else if (topic.equals(DeadlockProbe.TOPIC)) {
            probes.add(DeadlockProbe.decode(body));
        } else {
            received.merge(source, 1L, Long::sum);
            letters.computeIfAbsent(new Address(source, topic), address -> new ArrayDeque<>(2))
                    .add(body);
        }
    }

    synchronized byte @Nullable [] take(int source, String topic) {
        Address address = new Address(source, topic);
        Deque<byte[]> waiting = letters.get(address);
        if (waiting == null) {
            return null;
        }
        if (waiting.size() == 1) {
            letters.remove(address);
        }
        return waiting.removeFirst();
    }

    /** How many letters have come from the source, probes and its departure aside. */
    synchronized long receivedFrom(int source) {
        return received.getOrDefault(source, 0L);
    }

    /** The departures so far, in order of arrival. */
    synchronized List<ExitNotice> departures() {
        return departures.isEmpty() ? List.of() : List.copyOf(departures.values());
    }

    synchronized List<DeadlockProbe> takeProbes() {
        List<DeadlockProbe> taken = List.copyOf(probes);
        probes.clear();
        return taken;
    }

    synchronized void finish(int otherMembers) {
        this.finished = true;
        this.otherMembers = otherMembers;
        letters.clear();
        probes.clear();
    }

    /** Whether nothing more can come, since a departure is each member's last letter. */
    synchronized boolean isOver() {
        return finished && departures.size() >= otherMembers;
    }
}
