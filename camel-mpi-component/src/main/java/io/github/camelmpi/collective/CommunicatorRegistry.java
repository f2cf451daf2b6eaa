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

/** The named communicators, as one piece of work sees them. */
final class CommunicatorRegistry implements Communicators {

    private static final Duration MEETING_DEADLINE = Duration.ofMinutes(1);

    private final CollectiveSession work;
    private final List<Integer> working;
    private final int rank;
    private final Map<String, List<Integer>> named;
    private final Map<String, Communicator> inUse = new ConcurrentHashMap<>();
    private final Set<String> announced = ConcurrentHashMap.newKeySet();

    CommunicatorRegistry(CollectiveSession work, List<Integer> working) {
        this.work = work;
        this.working = working;
        this.rank = work.shared().channel().rank();
        this.named = work.shared().named();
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
            work.runInTurn(() -> announce(topic, members));
        }
        if (known == null) {
            String call =
                    "the creation of communicator " + key + (hashKey.isEmpty() ? "" : " with hash key " + hashKey);
            work.runInTurn(() -> meet(key, topic, call, members));
            named.putIfAbsent(key, members);
            work.shared().onCreated().accept(key, members);
        }
        return use(key, members);
    }

    private void announce(String topic, List<Integer> members) {
        byte[] letter = Payloads.encode(members);
        members.forEach(member -> work.conversation().post(member, topic, letter));
        work.conversation().completed(topic, 1);
    }

    private void meet(String key, String topic, String call, List<Integer> members) {
        Duration timeout = work.shared().timeout();
        Duration deadline = timeout.isZero() ? MEETING_DEADLINE : timeout;
        for (int member : members) {
            byte[] letter =
                    work.conversation().await(new PendingReceive(member, topic, call, members, 0, deadline, false));
            Object theirs = Objects.requireNonNull(Payloads.decode(letter));
            if (!theirs.equals(members)) {
                throw new InvalidInputException("rank " + rank + " creates communicator " + key + " over " + members
                        + ", but rank " + member + " over " + theirs);
            }
        }
    }

    private Communicator use(String key, List<Integer> members) {
        Communicator communicator = inUse.computeIfAbsent(key, unused -> {
            checkUsable(key, members);
            return work.newCommunicator("named " + key, " on communicator " + key, members);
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
        working.forEach(missing::remove);
        if (!missing.isEmpty()) {
            throw new InvalidInputException("communicator " + key + " is missing " + RanksByState.ranks(missing)
                    + ", since this task runs only on " + RanksByState.ranks(working));
        }
    }
}
