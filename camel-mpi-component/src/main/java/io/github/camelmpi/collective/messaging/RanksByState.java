package io.github.camelmpi.collective.messaging;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Ranks grouped by what they were doing, for an error: {@code ranks 0-2, 5: barrier; rank 3: allGather}. */
public final class RanksByState {

    private RanksByState() {}

    /** The ranks in order, with runs shortened. */
    public static String ranks(Collection<Integer> ranks) {
        int[] sorted = ranks.stream().mapToInt(Integer::intValue).sorted().toArray();
        List<String> runs = new ArrayList<>();
        int first = 0;
        for (int i = 0; i < sorted.length; i++) {
            if (i + 1 == sorted.length || sorted[i + 1] != sorted[i] + 1) {
                runs.add(first == i ? String.valueOf(sorted[i]) : sorted[first] + "-" + sorted[i]);
                first = i + 1;
            }
        }
        return (sorted.length == 1 ? "rank " : "ranks ") + String.join(", ", runs);
    }

    static String describe(List<Integer> ranks, Function<Integer, String> stateOf) {
        Map<String, List<Integer>> byState =
                ranks.stream().collect(Collectors.groupingBy(stateOf, LinkedHashMap::new, Collectors.toList()));
        return byState.entrySet().stream()
                .map(entry -> ranks(entry.getValue()) + ": " + entry.getKey())
                .collect(Collectors.joining("; "));
    }
}
