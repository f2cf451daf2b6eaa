package io.github.camelmpi.sweep.trial;

import java.util.Arrays;
import java.util.List;

/** A leading trial, and its reruns with fresh seeds. Its own loss does not count, since luck may have made it a leader. */
public record Confirmation(Trial leader, List<Trial> reruns) {

    public Confirmation {
        reruns = List.copyOf(reruns);
    }

    /** The mean loss of the reruns that succeeded, or NaN. */
    public double mean() {
        return Arrays.stream(losses()).average().orElse(Double.NaN);
    }

    /** The sample standard deviation of those losses; NaN unless there are two. */
    public double deviation() {
        double mean = mean();
        double[] losses = losses();
        double squares =
                Arrays.stream(losses).map(loss -> (loss - mean) * (loss - mean)).sum();
        return losses.length < 2 ? Double.NaN : Math.sqrt(squares / (losses.length - 1));
    }

    /** How many reruns failed or broke a constraint. */
    public int failures() {
        return reruns.size() - losses().length;
    }

    private double[] losses() {
        return reruns.stream().filter(Trial::succeeded).mapToDouble(Trial::loss).toArray();
    }
}
