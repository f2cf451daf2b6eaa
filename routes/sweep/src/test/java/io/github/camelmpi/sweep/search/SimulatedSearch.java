package io.github.camelmpi.sweep.search;

import io.github.camelmpi.sweep.space.Point;
import io.github.camelmpi.sweep.space.SearchSpace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.ToDoubleFunction;

/** Runs a search without ranks; its trials end in a shuffled order. */
final class SimulatedSearch {

    private SimulatedSearch() {}

    static Search search(String solver, SearchSpace space, long seed, int budget) {
        return new Search(Solvers.named(solver), space, seed, budget);
    }

    /** The points, in the order in which they ended. */
    static List<Point> run(Search search, int trials, int inFlight, ToDoubleFunction<Point> loss) {
        Random order = new Random(0);
        List<Point> running = new ArrayList<>();
        List<Point> ended = new ArrayList<>();
        while (true) {
            Optional<Point> next = running.size() < inFlight && ended.size() + running.size() < trials
                    ? search.ask()
                    : Optional.empty();
            if (next.isPresent()) {
                running.add(next.get());
            } else if (running.isEmpty()) {
                return ended;
            } else {
                Point point = running.remove(order.nextInt(running.size()));
                search.tell(point, loss.applyAsDouble(point));
                ended.add(point);
            }
        }
    }

    static double best(List<Point> points, ToDoubleFunction<Point> loss) {
        return points.stream().mapToDouble(loss).filter(Double::isFinite).min().orElseThrow();
    }

    static SearchSpace cube(int axes) {
        SearchSpace.Builder space = SearchSpace.builder();
        for (int axis = 0; axis < axes; axis++) {
            space.uniform("x" + axis, 0, 1);
        }
        return space.build();
    }

    /** The squared distance from the point that has this position on every axis. */
    static ToDoubleFunction<Point> bowl(SearchSpace space, double centre) {
        return point -> {
            double sum = 0;
            for (double position : space.positionsOf(point)) {
                sum += (position - centre) * (position - centre);
            }
            return sum;
        };
    }
}
