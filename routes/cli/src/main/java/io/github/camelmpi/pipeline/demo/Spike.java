package io.github.camelmpi.pipeline.demo;

import io.github.camelmpi.weights.LineSourceWeights;
import io.github.camelmpi.weights.model.Cell;
import io.github.camelmpi.weights.model.Compartments;
import io.github.camelmpi.weights.model.Point;
import java.util.Arrays;

/**
 * A cell at the peak of an action potential. Current rushes in at the soma, and the same amount leaves through the
 * neurites, less of it the further they are.
 *
 * @param currents outwards through each compartment's membrane, in nA
 */
record Spike(Compartments cell, double[] currents) {

    private static final double SOMA_NANOAMPERES = 10;
    private static final double LENGTH_CONSTANT = 150;

    static Spike of(Cell cell) {
        Compartments parts = cell.compartments();
        Point soma = Probe.somaOf(cell);
        double[] currents = new double[parts.size()];
        for (int i = 1; i < currents.length; i++) {
            currents[i] =
                    parts.length(i) * Math.exp(-parts.midpoint(i).minus(soma).length() / LENGTH_CONSTANT);
        }
        double total = Arrays.stream(currents).sum();
        // Without neurites the current has no way back, so none flows.
        if (total > 0) {
            Arrays.setAll(currents, i -> i == 0 ? -SOMA_NANOAMPERES : SOMA_NANOAMPERES * currents[i] / total);
        }
        return new Spike(parts, currents);
    }

    /** The largest potential at any of the contacts, in µV. */
    double amplitude(LineSourceWeights kernel, int contacts) {
        double[] weights = new double[contacts];
        double[] millivolts = new double[contacts];
        for (int i = 0; i < currents.length; i++) {
            kernel.weigh(cell, i, weights);
            for (int contact = 0; contact < contacts; contact++) {
                millivolts[contact] += currents[i] * weights[contact];
            }
        }
        return 1000 * Arrays.stream(millivolts).map(Math::abs).max().orElse(0);
    }
}
