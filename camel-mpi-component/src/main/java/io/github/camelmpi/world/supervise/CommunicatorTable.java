package io.github.camelmpi.world.supervise;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.wire.frame.RankRange;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The members of each named communicator. It lives in the host, so the keys outlast a relaunch. Any thread. */
public final class CommunicatorTable {

    private static final Pattern RANGE = Pattern.compile("(\\d{1,7})(?:\\s*-\\s*(\\d{1,7}))?");

    private final List<Integer> everyone;
    private final Map<String, List<Integer>> byKey = new ConcurrentHashMap<>();
    private final Set<String> created = ConcurrentHashMap.newKeySet();

    /** Takes the declared ones, each written like {@code 0-3,8}. */
    public CommunicatorTable(int size, Map<String, String> declared) {
        everyone = IntStream.range(0, size).boxed().toList();
        declared.forEach((key, text) -> add(key, parse(key, text)));
    }

    /** Whether the key is new. Throws if the members are no group of this world, or the key has others. */
    public boolean add(String key, List<Integer> members) {
        if (members.isEmpty() || new HashSet<>(members).size() < members.size()) {
            throw new InvalidInputException("communicator " + key + " lists " + members + ", expected distinct ranks");
        }
        for (int rank : members) {
            if (rank < 0 || rank >= everyone.size()) {
                throw new InvalidInputException("communicator " + key + " lists rank " + rank
                        + ", but the world has ranks 0 to " + (everyone.size() - 1));
            }
        }
        List<Integer> earlier = byKey.putIfAbsent(key, List.copyOf(members));
        if (earlier != null && !earlier.equals(members)) {
            throw new InvalidInputException("communicator " + key + " has the ranks " + earlier + ", not " + members);
        }
        return earlier == null;
    }

    public List<Integer> members(@Nullable String key) {
        List<Integer> members = key == null ? everyone : byKey.get(key);
        if (members == null) {
            throw new InvalidInputException("unknown communicator \"" + key + "\"; "
                    + (byKey.isEmpty()
                            ? "declare it with communicators[" + key + "]=RANKS"
                            : "the communicators are " + String.join(", ", new TreeSet<>(byKey.keySet()))));
        }
        return members;
    }

    /**
     * Records a key that a task has created in a job, and tells whether it is news to that job. Each job may create the key
     * over its own ranks; endpoints get the first.
     */
    boolean addCreated(String key, List<Integer> members, RankRange job) {
        if (created.contains(key) && !touches(members(key), job)) {
            return true;
        }
        return add(key, members) && created.add(key);
    }

    /** Gives the declared ones, and those that tasks have created on these ranks. */
    void forEach(RankRange job, BiConsumer<String, List<Integer>> action) {
        byKey.forEach((key, members) -> {
            if (!created.contains(key) || touches(members, job)) {
                action.accept(key, members);
            }
        });
    }

    private static boolean touches(List<Integer> members, RankRange job) {
        return job.overlaps(RankRange.covering(members));
    }

    private static List<Integer> parse(String key, String text) {
        List<Integer> members = new ArrayList<>();
        for (String part : text.split(",", -1)) {
            Matcher range = RANGE.matcher(part.strip());
            int first = range.matches() ? Integer.parseInt(range.group(1)) : -1;
            int last = first < 0 || range.group(2) == null ? first : Integer.parseInt(range.group(2));
            if (first < 0 || last < first) {
                throw new InvalidInputException(
                        "communicators[" + key + "] is \"" + text + "\", expected ranks such as 0-3,8");
            }
            IntStream.rangeClosed(first, last).forEach(members::add);
        }
        return members;
    }
}
