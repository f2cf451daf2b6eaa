package io.github.camelmpi.sweep.search.common;

import io.github.camelmpi.sweep.solver.Tried;
import io.github.camelmpi.sweep.space.Point;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * Gives a choice that has only ever failed further tries, at intervals that double, since an outage may have been the
 * cause. Once it succeeds, those failures are forgotten.
 */
final class FailedChoices {

    private record Choice(int axis, double position) {}

    private final UnitCube cube;
    private final Observations history;
    private final Set<Choice> succeeded = new HashSet<>();
    private final Map<Choice, List<Observation>> failures = new LinkedHashMap<>();

    /** The length of the history at which each is due. */
    private final Map<Choice, Long> due = new HashMap<>();

    FailedChoices(UnitCube cube, Observations history) {
        this.cube = cube;
        this.history = history;
    }

    void learn(Observation result) {
        for (Choice choice : choicesOf(result.x())) {
            if (!result.failed()) {
                succeeded.add(choice);
                history.forgetFailures(Objects.requireNonNullElse(failures.remove(choice), List.of()));
            } else if (!succeeded.contains(choice)) {
                List<Observation> own = failures.computeIfAbsent(choice, first -> new ArrayList<>());
                own.add(result);
                due.put(choice, history.size() + (1L << Math.min(own.size(), 30)));
            }
        }
    }

    /** A point with a choice that is due: by turns with the best trial's numbers, and with fresh ones. */
    Optional<Point> retry(Tried tried, RandomGenerator random) {
        if (history.ranked().isEmpty()) {
            return Optional.empty();
        }
        for (Map.Entry<Choice, List<Observation>> entry : failures.entrySet()) {
            Choice choice = entry.getKey();
            if (history.size() < due.getOrDefault(choice, 0L)
                    || tried.inFlight().stream()
                            .anyMatch(
                                    point -> choicesOf(cube.coordinates(point)).contains(choice))) {
                continue;
            }
            double[] x = history.ranked().get(0).x().clone();
            if (!cube.active(x)[choice.axis()]) {
                x = entry.getValue().get(0).x().clone();
            }
            x[choice.axis()] = choice.position();
            if (entry.getValue().size() % 2 == 1 || tried.contains(cube.point(x))) {
                System.arraycopy(cube.sample(random), 0, x, 0, cube.numeric());
            }
            if (!tried.contains(cube.point(x))) {
                return Optional.of(cube.point(x));
            }
        }
        return Optional.empty();
    }

    private List<Choice> choicesOf(double[] x) {
        boolean[] active = cube.active(x);
        return IntStream.range(cube.numeric(), x.length)
                .filter(axis -> active[axis])
                .mapToObj(axis -> new Choice(axis, x[axis]))
                .toList();
    }
}
