package io.github.camelmpi.sweep.value;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Those of some things that no other beats: none is as good in every loss and better in one. */
public final class ParetoFront<T> {

    private record Member<T>(T thing, List<Double> losses) {}

    private final List<Member<T>> members = new ArrayList<>();

    /** Tells whether it has become a member. */
    public boolean add(T thing, List<Double> losses) {
        if (members.stream().anyMatch(member -> dominates(member.losses(), losses))) {
            return false;
        }
        members.removeIf(member -> dominates(losses, member.losses()));
        return members.add(new Member<>(thing, losses));
    }

    /** As {@link #add}, unless a member has the same losses. Tells whether it was added. */
    public boolean improve(T thing, List<Double> losses) {
        return members.stream().noneMatch(member -> member.losses().equals(losses)) && add(thing, losses);
    }

    /** In the order of the first loss, and where that is equal of the next. */
    public List<T> sorted() {
        return members.stream()
                .sorted((a, b) -> Arrays.compare(
                        a.losses().toArray(Double[]::new), b.losses().toArray(Double[]::new)))
                .map(Member::thing)
                .toList();
    }

    /** The ends first, and then by falling crowding distance, which is the gap between a member's neighbours. */
    public List<T> leastCrowdedFirst() {
        double[] room = new double[members.size()];
        for (int objective = 0;
                !members.isEmpty() && objective < members.get(0).losses().size();
                objective++) {
            int which = objective;
            double[] values = members.stream()
                    .mapToDouble(member -> member.losses().get(which))
                    .toArray();
            List<Integer> order = IntStream.range(0, room.length)
                    .boxed()
                    .sorted(Comparator.comparingDouble(i -> values[i]))
                    .toList();
            double range = values[order.get(room.length - 1)] - values[order.get(0)];
            for (int place = 0; place < room.length && range > 0; place++) {
                boolean end = place == 0 || place == room.length - 1;
                room[order.get(place)] +=
                        end ? 1 : (values[order.get(place + 1)] - values[order.get(place - 1)]) / range;
            }
        }
        return IntStream.range(0, room.length)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -room[i]))
                .map(i -> members.get(i).thing())
                .toList();
    }

    private static boolean dominates(List<Double> a, List<Double> b) {
        boolean better = false;
        for (int i = 0; i < a.size(); i++) {
            if (a.get(i) > b.get(i)) {
                return false;
            }
            better |= a.get(i) < b.get(i);
        }
        return better;
    }
}
