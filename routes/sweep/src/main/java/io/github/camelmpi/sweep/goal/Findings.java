package io.github.camelmpi.sweep.goal;

import io.github.camelmpi.sweep.trial.Confirmation;
import io.github.camelmpi.sweep.trial.Curve;
import io.github.camelmpi.sweep.trial.Trial;
import java.util.AbstractList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.RandomAccess;
import java.util.stream.Stream;

/**
 * A search's finished trials by number, and what follows from them. It is a list so that it can travel in {@code
 * SweepResult}, a released record, which cannot gain a component.
 */
public final class Findings extends AbstractList<Trial> implements RandomAccess {

    private final List<Trial> trials;
    private final boolean confirmed;
    private final List<Trial> front;
    private final List<Confirmation> confirmations;
    private final Map<Integer, ? extends Curve> curves;

    Findings(
            List<Trial> trials,
            boolean confirmed,
            List<Trial> front,
            List<Confirmation> confirmations,
            Map<Integer, ? extends Curve> curves) {
        this.trials = trials;
        this.confirmed = confirmed;
        this.front = front;
        this.confirmations = confirmations;
        this.curves = curves;
    }

    @Override
    public Trial get(int index) {
        return trials.get(index);
    }

    @Override
    public int size() {
        return trials.size();
    }

    public Optional<Trial> best() {
        return front.stream().findFirst();
    }

    /** By the first objective. With one objective it is the best trial alone. */
    public List<Trial> front() {
        return front;
    }

    /** The best first. */
    public List<Confirmation> confirmations() {
        return confirmations;
    }

    /** That of the best trial, if it was chosen by its reruns. */
    public Optional<Confirmation> confirmationOfBest() {
        return confirmations.stream().findFirst().filter(first -> confirmed);
    }

    /** The trials and their reruns, by number. */
    public List<Trial> withReruns() {
        return confirmations.isEmpty()
                ? trials
                : Stream.concat(trials.stream(), confirmations.stream().flatMap(each -> each.reruns().stream()))
                        .sorted(Comparator.comparingInt(Trial::number))
                        .toList();
    }

    public Optional<Curve> curve(int trial) {
        return Optional.ofNullable(curves.get(trial));
    }

    public boolean hasCurves() {
        return !curves.isEmpty();
    }
}
