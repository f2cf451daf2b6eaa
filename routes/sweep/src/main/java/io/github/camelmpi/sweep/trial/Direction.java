package io.github.camelmpi.sweep.trial;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/** Which end of the loss a sweep looks for. */
public enum Direction {
    MINIMIZE,
    MAXIMIZE;

    /** The loss with the sign that makes lower better. */
    public double cost(double loss) {
        return this == MINIMIZE ? loss : -loss;
    }

    /** Orders successful trials from the best to the worst; the earlier of two equals comes first. */
    public Comparator<Trial> bestFirst() {
        return Comparator.<Trial>comparingDouble(trial -> cost(trial.loss())).thenComparingInt(Trial::number);
    }

    /** The best of the trials, unless none succeeded. */
    public Optional<Trial> best(Collection<Trial> trials) {
        return trials.stream().filter(Trial::succeeded).min(bestFirst());
    }

    /** {@code minimize} or {@code maximize}. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
