package io.github.camelmpi.sweep.goal;

import static java.util.Objects.requireNonNull;

import io.github.camelmpi.sweep.trial.Confirmation;
import io.github.camelmpi.sweep.trial.Curve;
import io.github.camelmpi.sweep.trial.Trial;
import io.github.camelmpi.sweep.value.ParetoFront;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps a sweep's finished trials, and knows which are the best. */
public final class Standings {

    private final Goals goals;
    private final NavigableMap<Integer, Trial> trials = new TreeMap<>();
    private final ParetoFront<Integer> front = new ParetoFront<>();

    /** By the number of their leader. */
    private final Map<Integer, List<Trial>> reruns = new TreeMap<>();

    private @Nullable Trial lowest;
    private int failed;

    public Standings(Goals goals) {
        this.goals = goals;
    }

    /** @param kept the same trial, perhaps with its result on disk; only the best stays in memory in any case */
    public void add(Trial trial, Trial kept) {
        trials.put(trial.number(), kept);
        failed += trial.failed() ? 1 : 0;
        if (trial.succeeded()) {
            if (goals.hasSeveralObjectives()) {
                front.add(trial.number(), goals.evaluate(trial).losses());
            }
            if (lowest == null || goals.direction().bestFirst().compare(trial, lowest) < 0) {
                lowest = trial;
            }
        }
    }

    public void addRerun(int leader, Trial rerun) {
        reruns.computeIfAbsent(leader, first -> new ArrayList<>()).add(rerun);
    }

    /** Reruns aside. */
    public int size() {
        return trials.size();
    }

    public int failed() {
        return failed;
    }

    public boolean hasFailed(int number) {
        Trial trial = trials.get(number);
        return trial != null && trial.failed();
    }

    /** The successful trial with the best loss of its own. */
    public Optional<Trial> lowest() {
        return Optional.ofNullable(lowest);
    }

    /** The successful trials, by their own losses. */
    public Stream<Trial> ranking() {
        return trials.values().stream()
                .filter(Trial::succeeded)
                .sorted(goals.direction().bestFirst());
    }

    public boolean hasReruns() {
        return !reruns.isEmpty();
    }

    public int rerunsOf(Trial leader) {
        return reruns.getOrDefault(leader.number(), List.of()).size();
    }

    /** @param confirmed whether the leaders have had their reruns, which then decide, unless none succeeded */
    public Findings findings(boolean confirmed, Map<Integer, ? extends Curve> curves) {
        List<Confirmation> confirmations = reruns.entrySet().stream()
                .filter(each -> trials.containsKey(each.getKey()))
                .map(each -> new Confirmation(trial(each.getKey()), each.getValue()))
                .sorted(Comparator.comparing(
                                (Confirmation each) -> !each.leader().succeeded())
                        .thenComparingDouble(
                                each -> each.failures() / (double) each.reruns().size())
                        .thenComparingDouble(each -> goals.direction().cost(each.mean()))
                        .thenComparing(Confirmation::leader, goals.direction().bestFirst()))
                .toList();
        Optional<Confirmation> decisive = confirmations.stream()
                .findFirst()
                .filter(first -> confirmed && first.leader().succeeded() && !Double.isNaN(first.mean()));
        List<Trial> best = goals.hasSeveralObjectives()
                ? front.sorted().stream().map(this::trial).toList()
                : decisive.map(Confirmation::leader).or(this::lowest).stream().toList();
        return new Findings(
                trials.keySet().stream().map(this::trial).toList(), decisive.isPresent(), best, confirmations, curves);
    }

    private Trial trial(int number) {
        return lowest != null && lowest.number() == number ? lowest : requireNonNull(trials.get(number));
    }
}
