package io.github.camelmpi.collective;

import io.github.camelmpi.api.Communicator;
import io.github.camelmpi.api.Communicators;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.collective.messaging.PendingReceive;
import io.github.camelmpi.collective.messaging.RanksByState;
import io.github.camelmpi.wire.payload.Payloads;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/** The named communicators, as one run sees them. */
final class CommunicatorRegistry implements Communicators {

    private static final Duration CREATION_TIMEOUT = Duration.ofMinutes(1);

    private final CollectiveSession session;
    private final List<Integer> running;
    private final int rank;
    private final Map<String, List<Integer>> named;
    private final Map<String, Communicator> inUse = new ConcurrentHashMap<>();
    private final Set<String> announced = ConcurrentHashMap.newKeySet();

    CommunicatorRegistry(CollectiveSession session, List<Integer> running) {
        this.session = session;
        this.running = running;
        this.rank = session.runtime.channel.rank();
        this.named = session.runtime.named;
    }

    @Override
    public boolean exists(String key) {
        return named.containsKey(key);
    }

    @Override
    public Communicator get(String key) {
        List<Integer> members = named.get(key);
        if (members == null) {
            throw new InvalidInputException("there is no communicator " + key + "; "
                    + (named.isEmpty()
                            ? "none has been declared or created"
                            : "there are " + new TreeSet<>(named.keySet())));
        }
        return use(key, members);
    }

    @Override
    public Communicator create(String key, List<Integer> ranks, String hashKey) {
        List<Integer> members = List.copyOf(ranks);
        if (key.isBlank()) {
            throw new InvalidInputException("the key of a communicator is blank");
        }
        if (Set.copyOf(members).size() < members.size()) {
            throw new InvalidInputException("communicator " + key + " names a rank twice: " + members);
        }
        List<Integer> known = named.get(key);
        checkSame(key, known == null ? members : known, members);
        checkUsable(key, members);
        String topic = "create " + key.length() + " " + key + hashKey;
        // Even a rank that knows the key announces itself, since the news may not have reached the others.
        if (announced.add(topic)) {
            session.runInOrder(() -> {
                byte[] message = Payloads.encode(members);
                members.forEach(member -> session.context.post(member, topic, message));
                session.context.completed(topic, 1);
            });
        }
        if (known == null) {
            String call =
                    "the creation of communicator " + key + (hashKey.isEmpty() ? "" : " with hash key " + hashKey);
            session.runInOrder(() -> awaitMembers(key, topic, call, members));
            named.putIfAbsent(key, members);
            session.runtime.onCreated.accept(key, members);
        }
        return use(key, members);
    }

    private void awaitMembers(String key, String topic, String call, List<Integer> members) {
        Duration timeout = session.runtime.timeout;
        Duration deadline = timeout.isZero() ? CREATION_TIMEOUT : timeout;
        for (int member : members) {
            byte[] message =
                    session.context.await(new PendingReceive(member, topic, call, members, 0, deadline, false));
            Object theirs = Objects.requireNonNull(Payloads.decode(message));
            if (!theirs.equals(members)) {
                throw new InvalidInputException("rank " + rank + " creates communicator " + key + " over " + members
                        + ", but rank " + member + " over " + theirs);
            }
        }
    }

    private Communicator use(String key, List<Integer> members) {
        Communicator communicator = inUse.computeIfAbsent(key, unused -> {
            checkUsable(key, members);
            return session.newCommunicator("named " + key, " on communicator " + key, members);
        });
        checkSame(key, communicator.members(), members);
        return communicator;
    }

    private static void checkSame(String key, List<Integer> known, List<Integer> members) {
        if (!known.equals(members)) {
            throw new InvalidInputException("communicator " + key + " exists over " + known + ", not over " + members);
        }
    }

    private void checkUsable(String key, List<Integer> members) {
        if (!members.contains(rank)) {
            throw new InvalidInputException(
                    "rank " + rank + " is not a member of communicator " + key + ", which has " + members);
        }
        Set<Integer> missing = new TreeSet<>(members);
        running.forEach(missing::remove);
        if (!missing.isEmpty()) {
            throw new InvalidInputException("communicator " + key + " is missing " + RanksByState.ranks(missing)
                    + ", since this task runs only on " + RanksByState.ranks(running));
        }
    }
}
