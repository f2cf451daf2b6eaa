package io.github.camelmpi.sweep;

import io.github.camelmpi.sweep.goal.Goals;
import io.github.camelmpi.sweep.search.Search;
import io.github.camelmpi.sweep.solver.Evaluation;
import io.github.camelmpi.sweep.space.Point;
import io.github.camelmpi.sweep.space.SearchSpace;
import io.github.camelmpi.sweep.stopping.EarlyStopping;
import io.github.camelmpi.sweep.store.JournalEntry;
import io.github.camelmpi.sweep.store.SweepHistory;
import io.github.camelmpi.sweep.trial.Trial;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.stream.Stream;

/**
 * What a sweep takes from another: its solver learns from those trials that lie in its space. None becomes a trial of its
 * own, since the objective may have changed, so the best is run again first, and the others when no point is left.
 */
final class WarmStart {

    private final SearchSpace space;
    private final Map<Point, Evaluation> known = new LinkedHashMap<>();
    private final Queue<Point> notRun = new ArrayDeque<>();

    WarmStart(SweepHistory other, SearchSpace space, Goals goals, EarlyStopping.Rules rules) {
        this.space = space;
        EarlyStopping curves = new EarlyStopping(rules, other.curves());
        List<Trial> usable = other.finished().stream()
                .filter(trial ->
                        !trial.failed() && other.leaderOf(trial.number()).isEmpty())
                .filter(trial -> trial.status() == Trial.Status.PRUNED
                        || goals.defectOf(trial).isEmpty())
                .map(goals::judge)
                .toList();
        usable.forEach(curves::finished);
        for (Trial trial : usable) {
            other.pointIn(space, trial.parameters())
                    .ifPresent(point -> known.putIfAbsent(point, TrialPlanner.evaluate(trial, goals, curves)));
        }
    }

    int size() {
        return known.size();
    }

    /** @param own the sweep's own trials, which take the place of the other's at the same points */
    void teach(Search search, SweepHistory own) {
        if (known.isEmpty()) {
            return;
        }
        Map<Point, Evaluation> lessons = new LinkedHashMap<>(known);
        Point best = bestFirst(known).get(0);
        search.tryFirst(best);
        lessons.remove(best);
        Stream.concat(
                        own.finished().stream().map(Trial::parameters),
                        own.interrupted().stream().map(JournalEntry.Started::parameters))
                .forEach(parameters -> own.pointIn(space, parameters).ifPresent(lessons::remove));
        lessons.forEach(search::tell);
        notRun.addAll(bestFirst(lessons));
    }

    /** For a search that has run out: the best of the points that only the other sweep has tried. */
    Optional<Point> next(Search search) {
        Optional<Point> next = Optional.ofNullable(notRun.poll());
        next.ifPresent(search::claim);
        return next;
    }

    private static List<Point> bestFirst(Map<Point, Evaluation> trials) {
        return trials.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.comparingDouble(Evaluation::violation)
                        .thenComparing(each -> each.losses().get(0))))
                .map(Map.Entry::getKey)
                .toList();
    }
}
