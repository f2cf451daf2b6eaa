package io.github.camelmpi.collective.messaging;

import io.github.camelmpi.wire.Slice;
import io.github.camelmpi.wire.payload.PlainRecords;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The messages of one run that have arrived and were not yet taken. Any thread may call it. */
final class ReceiveQueue {

    /** By source and topic. */
    private final Map<Map.Entry<Integer, String>, Deque<byte[]>> messages = new HashMap<>();

    private final Map<Integer, Long> received = new HashMap<>();
    private final Map<Integer, ExitNotice> exits = new LinkedHashMap<>();
    private final List<DeadlockProbe> probes = new ArrayList<>();
    private boolean finished;
    private int otherMembers;

    synchronized void enqueue(int source, String topic, byte[] body) {
        if (topic.equals(ExitNotice.TOPIC)) {
            exits.put(source, ExitNotice.decode(source, body));
        } else if (finished) {
            return;
        } else if (topic.equals(DeadlockProbe.TOPIC)) {
            probes.add(PlainRecords.decode(Slice.of(body), DeadlockProbe.class));
        } else {
            received.merge(source, 1L, Long::sum);
            messages.computeIfAbsent(Map.entry(source, topic), address -> new ArrayDeque<>(2))
                    .add(body);
        }
    }

    synchronized byte @Nullable [] take(int source, String topic) {
        Map.Entry<Integer, String> address = Map.entry(source, topic);
        Deque<byte[]> waiting = messages.get(address);
        if (waiting == null) {
            return null;
        }
        if (waiting.size() == 1) {
            messages.remove(address);
        }
        return waiting.removeFirst();
    }

    /** How many messages have come from the source, probes and its exit aside. */
    synchronized long receivedFrom(int source) {
        return received.getOrDefault(source, 0L);
    }

    /** The exits so far, in order of arrival. */
    synchronized List<ExitNotice> exits() {
        return exits.isEmpty() ? List.of() : List.copyOf(exits.values());
    }

    synchronized List<DeadlockProbe> takeProbes() {
        List<DeadlockProbe> taken = List.copyOf(probes);
        probes.clear();
        return taken;
    }

    synchronized void finish(int otherMembers) {
        this.finished = true;
        this.otherMembers = otherMembers;
        messages.clear();
        probes.clear();
    }

    /** Whether nothing more can come, since an exit notice is each member's last message. */
    synchronized boolean isOver() {
        return finished && exits.size() >= otherMembers;
    }
}
